// Finds out whether a graph has come apart where something was taken out of it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

namespace croft {

/// Searching from one side of the gap for the others would cross the whole graph whenever they are far apart or cut
/// off. So it searches from all of them, up to four, a node each in turn. Sides that meet become one party. A party
/// that runs out of nodes has been cut off, and its queues then list all of it. Once one party is left, that is the
/// rest of the graph, and is not searched to its end. So the cost goes with the smaller parts, or with the way round
/// the gap.
///
/// `mark(node)` is a number of the node's that is 0 before and after.
template <class Node, class Mark>
class SplitSearch {
public:
    SplitSearch(std::array<std::vector<Node>, 4>& queues, Mark mark) : queues_(queues), mark_(mark) {}

    void add_side(Node node) {
        if (mark_(node) == 0) {
            queues_[sides_].clear();
            party_[sides_] = sides_;
            reach(node, sides_++);
            ++parties_;
        }
    }

    /// For each part that is cut off, `new_part()` gives what to call with each of its nodes.
    void run(auto&& each_neighbour, auto&& new_part) {
        while (parties_ > 1) {
            for (unsigned side = 0; side < sides_ && parties_ > 1; ++side) {
                if (!exhausted(side) && !expand(side, each_neighbour) && parties_ > 1) {
                    cut_off(party_[side], new_part());
                }
            }
        }
        for (unsigned side = 0; side < sides_; ++side) {
            for (const Node node : queues_[side]) {
                mark_(node) = 0;
            }
        }
    }

private:
    bool exhausted(unsigned side) const { return done_[side] == queues_[side].size(); }

    void reach(Node node, unsigned side) {
        mark_(node) = side + 1;
        queues_[side].push_back(node);
    }

    /// Says whether its party has more to search.
    bool expand(unsigned side, auto&& each_neighbour) {
        each_neighbour(queues_[side][done_[side]++], [&](Node next) {
            if (mark_(next) == 0) {
                reach(next, side);
            } else if (const unsigned other = party_[mark_(next) - 1]; other != party_[side]) {
                std::ranges::replace(party_, other, auto(party_[side]));
                --parties_;
            }
        });
        for (unsigned member = 0; member < sides_; ++member) {
            if (party_[member] == party_[side] && !exhausted(member)) {
                return true;
            }
        }
        return false;
    }

    void cut_off(unsigned party, auto&& label) {
        for (unsigned side = 0; side < sides_; ++side) {
            if (party_[side] == party) {
                std::ranges::for_each(queues_[side], label);
            }
        }
        --parties_;
    }

    std::array<std::vector<Node>, 4>& queues_;
    Mark mark_;
    unsigned sides_ = 0;
    unsigned parties_ = 0;
    std::array<unsigned, 4> party_{};
    std::array<std::size_t, 4> done_{};
};

} // namespace croft
