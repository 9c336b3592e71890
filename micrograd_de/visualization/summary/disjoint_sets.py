"""Two ways to turn overlapping sets into disjoint ones."""

from collections.abc import Iterable, Sequence


def merge_overlapping_sets[T](sets: Iterable[set[T]]) -> list[set[T]]:
    """Return the connected components of `sets`.

    >>> merge_overlapping_sets([{1, 2}, {5}, {2, 3}, set()])
    [{5}, {1, 2, 3}]
    """
    components: list[set[T]] = []
    for members in filter(None, sets):
        overlapping = [part for part in components if not part.isdisjoint(members)]
        components = [part for part in components if part.isdisjoint(members)]
        components.append(members.union(*overlapping))
    return components


def partition_by_smallest_set[T](sets: Sequence[set[T]]) -> list[set[T]]:
    """Assign each item to the smallest set that has it, and merge sets that cross.

    A set that contains others leaves them apart, as weight decay does with the layers:

    >>> partition_by_smallest_set([{1, 2, 3, 4}, {1, 2}, {3}])
    [{3}, {1, 2}, {4}]

    Sets that only overlap are one, like the rows that each step reads from an embedding:

    >>> partition_by_smallest_set([{1, 2}, {2, 3}])
    [{1, 2, 3}]
    """
    parts: list[set[T]] = []
    for members in sorted(filter(None, sets), key=len):
        overlapping = [part for part in parts if not part.isdisjoint(members)]
        crossing = [part for part in overlapping if not part <= members]
        new_part = members.difference(*overlapping) if overlapping else members
        if crossing:
            parts = [part for part in parts if part not in crossing]
            new_part = new_part.union(*crossing)
        if new_part:
            parts.append(new_part)
    return parts
