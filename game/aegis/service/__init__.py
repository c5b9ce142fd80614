"""This package holds what soldiers have done and what it has left on them. None of it changes a rule.

deeds       `deeds` says what each person did in one battle, and `new_scars` which wounds leave a mark.
records     `ServiceRecord` sums a person's battles, `with_mission` adds one, and `Fallen` is one who died.
callsigns   `earned_callsign` gives a callsign for a feat.
feats       Feats are the deeds that are worth a line in a record. Their numbers and words are in
            assets/aegis/feats.toml.
exploits    This finds the drops and rescues from which deeds are counted.
"""
