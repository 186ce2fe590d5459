"""Everything that talks, through one handle on the prop: `link`."""
