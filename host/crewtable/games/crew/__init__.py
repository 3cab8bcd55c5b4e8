"""The Crew on the host: missions as people write them, and attempt records."""
