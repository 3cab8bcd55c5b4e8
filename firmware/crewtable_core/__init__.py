"""Pure logic that the firmware and the host share: rules, records and the wire format."""
