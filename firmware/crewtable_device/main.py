"""Installed as /main.py, the one file that the board compiles at every start."""

from crewtable_device.imports import QuickImports

with QuickImports():
    from crewtable_device.start import start

    start()
