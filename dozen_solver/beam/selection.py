"""Making the next layer: the best candidates of the whole layer that lead to unseen boards."""

from dozen_solver.network.forward import phase_at
from dozen_solver.network.layout import ONE
from dozen_solver.packed.boards import MOVE_COUNT, SIZE, Words, is_goal, play
from dozen_solver.packed.hashes import family_hash, first_sight, slot_of
from dozen_solver.packed.links import MOVE_BITS, link, move_of, parent_of
from dozen_solver.runtime.compile import helper, subroutine
from dozen_solver.simd.atomic import atomic_add
from dozen_solver.simd.vectors import prefetch

from .candidates import LOG, priority_of
from .state import BUCKETS, NO_LIMIT, Beam, layer_start

# A new board's penalty, in 256ths. These were fitted together with those in ``candidates``.
_INHERITED = 52  # the share that it keeps of the penalties on the move that made it
_FAMILY_PENALTY = 56  # for each nat of its rank among the boards that differ only by additions

_BUCKET_SPAN = 4 << MOVE_BITS  # candidates are sorted to within 4/256 of a move
_BATCH = 16  # new boards are handed to the other threads this many at a time
_PREFETCH_AHEAD = 8


@helper
def _best_candidate(beam: Beam) -> int:
    best, quota = NO_LIMIT, beam.status.quota
    for parent in range(beam.status.count):
        for place in range(parent * quota, parent * quota + beam.candidate_counts[parent]):
            best = min(best, beam.candidates[place])
    return best


@helper
def _bucket_of(candidate: int, best: int) -> int:
    return min((candidate - best) // _BUCKET_SPAN, BUCKETS - 1)


@helper
def _sort_candidates(beam: Beam, wanted: int) -> int:
    """Queue the ``wanted`` best candidates, or a few more, by a counting sort. Counts them."""
    buckets, queue, quota, count = beam.buckets, beam.queue, beam.status.quota, beam.status.count
    best = _best_candidate(beam)

    # Count the candidates of each bucket.
    for bucket in range(BUCKETS):
        buckets[bucket] = 0
    for parent in range(count):
        for place in range(parent * quota, parent * quota + beam.candidate_counts[parent]):
            buckets[_bucket_of(beam.candidates[place], best)] += 1

    # Turn the first buckets' counts into their places in the queue.
    queued = used = 0
    while used < BUCKETS and queued < wanted:
        size = buckets[used]
        buckets[used] = queued
        queued += size
        used += 1

    # Put those buckets' candidates in their places.
    for parent in range(count):
        for place in range(parent * quota, parent * quota + beam.candidate_counts[parent]):
            candidate = beam.candidates[place]
            bucket = _bucket_of(candidate, best)
            if bucket < used and buckets[bucket] < len(queue):
                entry = queue[buckets[bucket]]
                entry.priority = priority_of(candidate)
                entry.link = link(parent, move_of(candidate))
                buckets[bucket] += 1
    return min(queued, len(queue))


@helper
def _next_width(beam: Beam, widths: Words) -> int:
    wanted = widths[min(beam.status.best // ONE, len(widths) - 1)]
    links_left = len(beam.links) - beam.link_ends[beam.status.depth]
    width: int = min(wanted, len(beam.penalties), links_left)
    return width


@helper
def _open_layer(beam: Beam, width: int, queued: int) -> None:
    """Settle all that expanding a board reads, since other threads start on the first new ones."""
    status, queue, most = beam.status, beam.queue, min(width, queued)
    status.first += status.count
    status.depth += 1
    if most:
        last = width + width // 2  # some candidates lead to boards already seen
        status.cutoff = queue[last].priority if last < queued else NO_LIMIT
        status.quota = min(len(beam.candidates) // most, MOVE_COUNT)
        status.phase = phase_at((queue[0].priority + queue[most // 2].priority) // 2)
    for slot in range(len(beam.family_sizes)):
        beam.family_sizes[slot] = 0


@helper
def _penalty(beam: Beam, child: int, move_penalties: int) -> int:
    """Count a new board in its family, and return what it adds to its own candidates."""
    family = slot_of(family_hash(beam.boards, child), len(beam.family_sizes))
    beam.family_sizes[family] += 1
    crowding: int = LOG[min(beam.family_sizes[family], len(LOG) - 1)] - LOG[1]
    return (move_penalties * _INHERITED + crowding * _FAMILY_PENALTY) // ONE


@helper
def _fill_layer(beam: Beam, width: int, queued: int) -> int:
    """Play the queued candidates in order, until the layer is full or solved. Counts its boards."""
    status, boards, queue = beam.status, beam.boards, beam.queue
    parents, children = layer_start(beam, status.depth - 1), layer_start(beam, status.depth)
    links = beam.link_ends[status.depth - 1]
    count = 0
    for rank in range(queued):
        soon = queue[min(rank + _PREFETCH_AHEAD, queued - 1)]
        prefetch(boards, (parents + parent_of(soon.link)) * SIZE)

        entry = queue[rank]
        parent, child = parents + parent_of(entry.link), children + count
        play(boards, parent, move_of(entry.link), boards, child)
        if not first_sight(boards, child, beam.seen):
            continue

        if count == 0:
            status.best = entry.priority
        beam.links[links + count] = entry.link
        beam.penalties[count] = _penalty(beam, child, entry.priority - beam.baselines[parent])
        beam.corrections[child] = beam.corrections[parent]
        count += 1
        if count % _BATCH == 0:
            atomic_add(beam.counters, "made", _BATCH)
        if is_goal(boards, child):
            status.solved = 1
            break
        if count == width:
            break
    atomic_add(beam.counters, "made", count % _BATCH)
    return count


@subroutine
def select_layer(beam: Beam, widths: Words) -> None:
    """Make the next layer, once every board of this one is expanded. The goal ends it, as its last.

    ``widths`` gives the layer's width for each distance that may seem to be left.
    """
    status = beam.status
    width = _next_width(beam, widths)
    queued = _sort_candidates(beam, 3 * width + 16) if width else 0
    _open_layer(beam, width, queued)
    status.count = _fill_layer(beam, width, queued)
    beam.link_ends[status.depth] = beam.link_ends[status.depth - 1] + status.count
