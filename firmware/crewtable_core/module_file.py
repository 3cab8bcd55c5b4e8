"""The form of the file of compiled modules, which the host writes and the table imports from.

It starts with the size of its index. That has, for each module and package, the CRC-32 of its
path and where its code begins, or 0 for a package. All are four bytes, lowest first.
"""

PATH = "/crewtable_device/modules.bin"
NUMBER_BYTES = 4
# The two packages' paths are short, because each module's path stays on the heap for good.
CORE = "/c"
DEVICE = "/d"
