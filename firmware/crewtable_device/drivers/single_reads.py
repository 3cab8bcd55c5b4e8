"""For a clone of the MFRC522 that cannot read different registers in one burst."""

from crewtable_device.drivers.mfrc522 import Mfrc522

_pair = bytearray(2)
_answer = bytearray(2)


class SingleReads(Mfrc522):
    def _exchange(self, request: "bytes | bytearray", reply: bytearray) -> None:
        for index in range(1, len(request)):
            _pair[0] = request[index - 1]
            super()._exchange(_pair, _answer)
            reply[index] = _answer[1]
