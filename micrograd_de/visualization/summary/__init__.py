"""The analysis behind a summary, as plain data. Nothing here runs Graphviz.

1. `node_classification` gives each computed node the index of its group.
2. `group_graph` creates the groups and their edges, with `operand_uses` and `leaf_groups`.
3. `box_packing` arranges the groups on a slide, with `chain_fusion` if space is short.
4. `group_titles` and `magnitudes` provide the text and the numbers of each group.
"""
