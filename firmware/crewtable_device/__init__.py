"""The firmware: drivers, the main loop and each game's dialogue with the players."""
