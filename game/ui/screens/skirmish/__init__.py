"""The skirmish set-up shows a `SkirmishDraft`, whose methods are the handlers of its buttons."""
