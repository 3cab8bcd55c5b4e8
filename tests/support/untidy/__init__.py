"""A seeded model of untidy people. It shares no logic with the firmware."""
