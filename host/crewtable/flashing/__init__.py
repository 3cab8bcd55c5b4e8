"""Sets boards up: MicroPython with esptool, then firmware and users' data through the raw REPL."""
