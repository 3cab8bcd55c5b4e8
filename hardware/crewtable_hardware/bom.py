"""The bill of materials: the circuit's parts, and what holds them together."""

import csv
import io
from typing import NamedTuple

from crewtable.profile import Profile
from crewtable_hardware.design import design, has_seat_pads, seats
from crewtable_hardware.dimensions import SIZES
from crewtable_hardware.parts import DEVKITS, Kind
from crewtable_hardware.wiring import LEG_METRES, LEG_WIRES


class Item(NamedTuple):
    quantity: int
    name: str
    what_to_buy: str
    cents: int
    refs: str = ""
    optional: bool = False


def _sundries(profile: Profile) -> list[Item]:
    legs = len(seats(profile)) if has_seat_pads(profile) else 0
    board = " x ".join(f"{side:g}" for side in SIZES.main_board[:2])
    ribbon = f"{LEG_METRES} m of {LEG_WIRES} wires, peeled from a wider ribbon, white to black"
    sticker = f"NTAG213, round, {SIZES.sticker:g} mm"
    amps = f"{profile.power.supply_ma / 1000:g} A"
    supply = f"Regulated, {amps} or more, 5.5 x 2.1 mm plug, centre positive"
    row = len(DEVKITS[profile.chip].kind.pins) // 2
    items = [
        Item(1, "Perfboard", f"{board} mm, with plated holes", 80),
        Item(2, "Pin socket", f"1 x {row}, 2.54 mm, so that the DevKit can come out", 20),
        Item(legs, "Rainbow ribbon", ribbon, 70),
        Item(1, "Hook-up wire", "About 5 m in several colours", 200),
        Item(1, "USB cable", "One that carries data, to fit the DevKit", 150),
        Item(int(not profile.power.from_usb), "5 V supply", supply, 550),
        Item(45, "NFC sticker", f"{sticker}: 40 playing cards and 5 spares", 14),
        Item(50, "Card sleeve", "With an opaque back, to fit the playing cards", 4),
        Item(36, "NFC sticker", f"{sticker}: the task cards", 14, optional=True),
        Item(4 * (1 + legs), "Screw", "3 x 10 mm, self-tapping, countersunk", 4, optional=True),
        Item(
            1 + legs // 2, "Filament", "250 g of PLA; no carbon or metal fill", 450, optional=True
        ),
    ]
    return [item for item in items if item.quantity]


def bill(profile: Profile) -> list[Item]:
    refs: dict[Kind, list[str]] = {}
    for part in design(profile).parts:
        refs.setdefault(part.kind, []).append(part.ref)
    items = [Item(len(r), k.name, k.what_to_buy, k.cents, " ".join(r)) for k, r in refs.items()]
    return sorted(items, key=lambda item: -item.cents) + _sundries(profile)


def total_cents(profile: Profile, optional: bool = False) -> int:
    return sum(item.quantity * item.cents for item in bill(profile) if item.optional == optional)


def bom_csv(profile: Profile) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    prices = ("Estimated US$ each", "Estimated US$")
    writer.writerow(("Quantity", "Part", "What to buy", "References", "Needed", *prices))
    for item in bill(profile):
        dollars = (f"{cents / 100:.2f}" for cents in (item.cents, item.cents * item.quantity))
        needed = "optional" if item.optional else "yes"
        writer.writerow((item.quantity, item.name, item.what_to_buy, item.refs, needed, *dollars))
    return "\ufeff" + text.getvalue()  # without the mark, Excel garbles Ω and µ
