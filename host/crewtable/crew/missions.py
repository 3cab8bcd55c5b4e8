from crewtable.games.crew.missions import campaign_missions

__all__ = ["campaign_missions"]
