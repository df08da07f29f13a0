// A maximum matching of boxes across open sticks, by augmenting paths, with the Dulmage-Mendelsohn
// test of which sticks are in every such matching. It is weighted: a box counts two halves, and a
// tip one.
//
// Under the alternate rule the players share each matched pair, and the last player is sure of all
// that is left unmatched. This is the dual of the dark boxes in docs/method/alternate.md. So that
// player tries to break the matching and the other to keep it, which makes a stick's part in it a
// good feature for the network.
#pragma once

#include <algorithm>
#include <vector>

#include "graph/coins.hpp"

namespace doublecross {

class Matching {
 public:
  // Whether a stick is in none, some or all of the maximum matchings.
  enum Use { kNone, kSome, kAll };

  int last_players_halves = 0;

  // A flow from a source to the boxes of one colour, across sticks, and on to a sink.
  explicit Matching(const Coins& coins)
      : source_(coins.coin_count()),
        sink_(source_ + 1),
        first_(sink_ + 1, -1),
        terminal_arc_(source_, -1),
        stick_arc_(coins.stick_count(), -1),
        mark_(sink_ + 1) {
    arcs_.reserve(2 * (source_ + coins.stick_count()));
    const std::vector<int> colour = colours_of(coins);
    const auto halves = [&](int coin) { return std::min(coins.degree(coin), 2); };
    for (int stick = 0; stick < coins.stick_count(); stick++) {
      auto [one, other] = coins.ends(stick);
      if (!coins.is_open(stick) || colour[one] * colour[other] >= 0) continue;
      if (colour[one] < 0) std::swap(one, other);
      stick_arc_[stick] = join(one, other, std::min(halves(one), halves(other)));
    }
    for (int coin = 1; coin < source_; coin++) {
      if (!halves(coin)) continue;
      terminal_arc_[coin] =
          colour[coin] > 0 ? join(source_, coin, halves(coin)) : join(coin, sink_, halves(coin));
      last_players_halves += halves(coin);
    }
    for (int arc = first_[source_]; arc >= 0; arc = arcs_[arc].next)
      while (arcs_[arc].room && (mark_[source_] = ++stamp_, push_along(arc))) last_players_halves--;
    find_components();
  }

  Use use_of(int stick) const {
    const int arc = stick_arc_[stick];
    return arc < 0 ? kNone : can_change(arc) ? kSome : arcs_[arc].room ? kNone : kAll;
  }

  bool can_be_unmatched(int coin) const {
    return arcs_[terminal_arc_[coin]].room || can_change(terminal_arc_[coin]);
  }

 private:
  // Its reverse is at its index ^ 1.
  struct Arc {
    int to, room, next;
  };

  // 1 or -1, and 0 for the ground.
  static std::vector<int> colours_of(const Coins& coins) {
    std::vector<int> colour(coins.coin_count()), waiting;
    for (int start = 1; start < coins.coin_count(); start++) {
      if (colour[start]) continue;
      for (colour[start] = 1, waiting = {start}; !waiting.empty();) {
        const int coin = waiting.back();
        waiting.pop_back();
        for (int way = 0; way < coins.degree(coin); way++)
          if (const int next = coins.across(coins.string(coin, way), coin); next && !colour[next])
            colour[next] = -colour[coin], waiting.push_back(next);
      }
    }
    return colour;
  }

  int join(int from, int to, int room) {
    const int arc = int(arcs_.size());
    arcs_.push_back({to, room, first_[from]}), arcs_.push_back({from, 0, first_[to]});
    first_[from] = arc, first_[to] = arc + 1;
    return arc;
  }

  // Sends one half on to the sink, if there is a way.
  bool push_along(int arc) {
    const int vertex = arcs_[arc].to;
    if (!arcs_[arc].room || mark_[vertex] == stamp_) return false;
    mark_[vertex] = stamp_;
    bool arrived = vertex == sink_;
    for (int next = first_[vertex]; next >= 0 && !arrived; next = arcs_[next].next)
      arrived = push_along(next);
    arcs_[arc].room -= arrived, arcs_[arc ^ 1].room += arrived;
    return arrived;
  }

  // An arc's flow differs between largest flows just if it lies on a cycle of arcs with room.
  bool can_change(int arc) const { return mark_[arcs_[arc].to] == mark_[arcs_[arc ^ 1].to]; }

  // Kosaraju's method. It leaves the vertices of a strong component with one mark.
  void find_components() {
    std::vector<int> finished;
    const int forwards = ++stamp_;
    for (int vertex = 1; vertex <= sink_; vertex++) spread(vertex, 0, forwards, finished);
    for (int index = int(finished.size()); index--;)
      spread(finished[index], 1, forwards + 1, finished), stamp_++;
  }

  void spread(int vertex, int reversed, int least_mark, std::vector<int>& finished) {
    if (mark_[vertex] >= least_mark) return;
    mark_[vertex] = stamp_ + reversed;
    for (int arc = first_[vertex]; arc >= 0; arc = arcs_[arc].next)
      if (arcs_[arc ^ reversed].room) spread(arcs_[arc].to, reversed, least_mark, finished);
    if (!reversed) finished.push_back(vertex);
  }

  const int source_, sink_;
  std::vector<Arc> arcs_;
  std::vector<int> first_, terminal_arc_, stick_arc_, mark_;
  int stamp_ = 0;
};

}  // namespace doublecross
