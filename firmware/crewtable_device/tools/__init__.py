"""Screens that every game shares, loaded only while they are open."""
