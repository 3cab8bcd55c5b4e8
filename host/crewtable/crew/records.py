from crewtable.games.crew.records import read_record

__all__ = ["read_record"]
