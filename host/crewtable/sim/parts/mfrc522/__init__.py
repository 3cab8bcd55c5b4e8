"""NXP's MFRC522 at register level, after its data sheet (rev. 3.9)."""

from crewtable.sim.parts.mfrc522.chip import Mfrc522

__all__ = ["Mfrc522"]
