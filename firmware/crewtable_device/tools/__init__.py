"""Screens that every game shares and that are seldom open, so they are loaded on demand."""
