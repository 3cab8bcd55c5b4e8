"""Why a referee refuses an action. Where several apply, the first one here counts."""

NOT_NOW = "not_now"
NOT_YOUR_TURN = "not_your_turn"
NOT_IN_HAND = "not_in_hand"
NOT_ALLOWED = "not_allowed"
FOLLOW_SUIT = "follow_suit"
FALSE_RADIO = "false_radio"
