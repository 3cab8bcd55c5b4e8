"""Where a table keeps its missions."""

from crewtable_core.wire import CUSTOM_ENDING

CAMPAIGN_MISSIONS = "/crewtable_device/crew/missions.bin"
CUSTOM_MISSIONS = "/missions" + CUSTOM_ENDING
