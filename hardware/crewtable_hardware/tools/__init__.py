"""The steps that need heavy tools. Each imports its own when it runs, so tests need none."""
