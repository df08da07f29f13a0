// Many games on one board, played in step. Each is kept as its players' observations and its mask,
// so observing is copying. integrations/batch.py says what those are.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace doublecross {

class GameBatch {
 public:
  // `rows` and `cols` count dots.
  GameBatch(size_t count, int rows, int cols, bool extra_turn)
      : dots_(size_t(rows) * cols), extra_turn_(extra_turn), games_(count) {
    // A box goes by its top-left dot. The last dot has none, and stands for the outside.
    const auto box = [&](int r, int c) {
      return r < 0 || c < 0 || r == rows - 1 || c == cols - 1 ? rows * cols - 1 : r * cols + c;
    };
    for (int r = 0; r < rows; r++)
      for (int c = 0; c + 1 < cols; c++)
        actions_.push_back({kPlanes * (r * cols + c), {box(r - 1, c), box(r, c)}});
    for (int r = 0; r + 1 < rows; r++)
      for (int c = 0; c < cols; c++)
        actions_.push_back({kPlanes * (r * cols + c) + 1, {box(r, c - 1), box(r, c)}});
    masks_.resize(count * action_count());
    sides_.resize(count * dots_);
    views_.resize(count * 2 * view_bytes());
    for (size_t game = 0; game < count; game++) restart(game);
  }

  // Gives each game a start of its own, and starts it. `views` are as each start's player to move
  // sees it, and `players` are 1 or 2. No start may be a finished game.
  void start_from(const int8_t* views, const int8_t* players) {
    start_views_.assign(views, views + count() * view_bytes());
    start_players_.assign(players, players + count());
    for (size_t game = 0; game < count(); game++) restart(game);
  }

  size_t count() const { return games_.size(); }
  size_t action_count() const { return actions_.size(); }
  size_t view_bytes() const { return kPlanes * dots_; }

  // The first game whose action is not legal, or -1.
  int64_t first_illegal(const int64_t* actions) const {
    for (size_t game = 0; game < count(); game++) {
      const uint64_t action = actions[game];
      if (action >= action_count() || !masks_[game * action_count() + action]) return game;
    }
    return -1;
  }

  // Every action must be legal. A game that ends starts again, and writes each player's margin.
  // `margins` and `finished` must come as zeros.
  void step(const int64_t* actions, float* margins, bool* finished) {
    for (size_t game = 0; game < count(); game++) {
      play(game, actions[game]);
      if (games_[game].open_sticks) continue;
      margins[2 * game] = float(games_[game].lead);
      margins[2 * game + 1] = float(-games_[game].lead);
      finished[game] = true;
      restart(game);
    }
  }

  // As each player to move sees it.
  void observe(int8_t* views, int8_t* masks) const {
    for (size_t game = 0; game < count(); game++)
      std::memcpy(views + game * view_bytes(), &views_[view_at(game, games_[game].mover)],
                  view_bytes());
    std::memcpy(masks, masks_.data(), masks_.size());
  }

  void write_players(int8_t* players) const {
    for (size_t game = 0; game < count(); game++) players[game] = int8_t(games_[game].mover + 1);
  }

  // What the player to move in one game sees.
  void observe_one(size_t game, int8_t* view) const {
    std::memcpy(view, &views_[view_at(game, games_[game].mover)], view_bytes());
  }

 private:
  static constexpr int kPlanes = 4, kOwn = 2, kOpponents = 3;

  struct Action {
    int place;  // In a view.
    std::array<int, 2> boxes;
  };

  struct Game {
    int mover, lead, open_sticks;  // The mover is 0 or 1, and the lead is the first player's.
  };

  size_t view_at(size_t game, int player) const { return (2 * game + player) * view_bytes(); }

  void play(size_t index, int64_t number) {
    Game game = games_[index];
    const Action action = actions_[number];
    int8_t* const own = &views_[view_at(index, game.mover)];
    int8_t* const opponents = &views_[view_at(index, 1 - game.mover)];
    uint8_t* const sides = &sides_[index * dots_];
    masks_[index * action_count() + number] = 0;
    own[action.place] = opponents[action.place] = 1;
    int gain = 0;
    for (const int box : action.boxes) {
      const bool closes = (++sides[box] == 4) & (size_t(box) != dots_ - 1);
      own[kPlanes * box + kOwn] = opponents[kPlanes * box + kOpponents] = closes;
      gain += closes;
    }
    game.lead += game.mover ? -gain : gain;
    game.mover ^= !(extra_turn_ && gain);
    game.open_sticks--;
    games_[index] = game;
  }

  void restart(size_t game) {
    games_[game] = {0, 0, int(action_count())};
    std::memset(&masks_[game * action_count()], 1, action_count());
    std::memset(&sides_[game * dots_], 0, dots_);
    std::memset(&views_[view_at(game, 0)], 0, 2 * view_bytes());
    if (!start_players_.empty()) set_up_start(game);
  }

  void set_up_start(size_t index) {
    Game& game = games_[index];
    game.mover = start_players_[index] == 2;
    int8_t* const own = &views_[view_at(index, game.mover)];
    int8_t* const opponents = &views_[view_at(index, 1 - game.mover)];
    for (int8_t* view : {own, opponents})
      std::memcpy(view, &start_views_[index * view_bytes()], view_bytes());
    for (size_t at = 0; at < view_bytes(); at += kPlanes) {
      std::swap(opponents[at + kOwn], opponents[at + kOpponents]);
      game.lead += (game.mover ? -1 : 1) * (own[at + kOwn] - own[at + kOpponents]);
    }
    for (size_t number = 0; number < action_count(); number++) {
      if (!own[actions_[number].place]) continue;
      masks_[index * action_count() + number] = 0, game.open_sticks--;
      for (const int box : actions_[number].boxes) sides_[index * dots_ + box]++;
    }
  }

  const size_t dots_;
  const bool extra_turn_;
  std::vector<Action> actions_;
  std::vector<Game> games_;
  std::vector<int8_t> masks_, views_;
  std::vector<int8_t> start_views_, start_players_;  // Empty if games start from the empty board.
  std::vector<uint8_t> sides_;                       // How many of each box's are drawn.
};

}  // namespace doublecross
