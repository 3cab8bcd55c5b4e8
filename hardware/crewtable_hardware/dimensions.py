"""Sizes in millimetres. Modules vary between sellers: measure yours, and correct these."""

from dataclasses import dataclass

Size = tuple[float, float, float]  # width, length, and height with wires and parts


@dataclass(frozen=True)
class Dimensions:
    wall: float = 2
    top: float = 1.6  # the cards are read through it
    base: float = 2
    clearance: float = 0.4  # round each module
    rib: float = 1.2
    post: float = 7
    seat_height: float = 20  # inside
    unit_height: float = 32  # inside the centre unit and the box

    rc522: Size = (40, 60, 9)
    rc522_antenna_offset: float = 10  # from the board's middle, away from its pins
    pn532: Size = (43, 41, 9)
    antenna: float = 40  # the side of the square that it covers
    antenna_gap: float = 15  # to any other part, sideways
    screen: Size = (72, 43.5, 9)
    screen_window: tuple[float, float] = (57, 29.5)
    screen_window_offset: float = 0  # from the board's middle, towards its top
    main_board: Size = (70, 90, 18)  # with the DevKit in its sockets
    standoff: float = 4
    usb_opening: tuple[float, float] = (14, 10)
    usb_height: float = 15.5  # of the socket's middle, over the main board's underside
    led_pitch: float = 1000 / 60
    led_hole: float = 5.8  # square, so that each LED sits in it
    strip_width: float = 10
    strip_height: float = 3
    button_hole: float = 12.3
    button: Size = (18, 18, 19)  # with its nut
    piezo: Size = (12, 12, 9)
    jack_hole: float = 8.2
    jack: Size = (12, 19, 12)
    ribbon_slot: tuple[float, float] = (17, 1.4)

    pad: tuple[float, float] = (63, 88)  # the outline that shows where a card goes
    sticker: float = 25


SIZES = Dimensions()
# Each gets a sticker jig.
CARDS = {"Playing card": (56, 87), "Poker size": (63, 88), "Small card": (44, 68)}
