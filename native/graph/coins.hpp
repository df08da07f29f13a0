// A position as the game of strings and coins: each box is a coin, and each open stick is a string
// that ties it to another coin or to the ground. Cutting a coin's last string captures it. This is
// the form in which the kernel is given a position.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace doublecross {

// The two boxes beside an open stick. Boxes are numbered from 1, and 0 is the outside.
using Stick = std::array<int, 2>;

// The sticks of an empty board of `rows` x `cols` boxes.
inline std::vector<Stick> board_sticks(int rows, int cols) {
  const auto box = [&](int r, int c) {
    return r < 0 || c < 0 || r == rows || c == cols ? 0 : r * cols + c + 1;
  };
  std::vector<Stick> sticks;
  for (int r = 0; r <= rows; r++) {
    for (int c = 0; c <= cols; c++) {
      if (c < cols) sticks.push_back({box(r - 1, c), box(r, c)});
      if (r < rows) sticks.push_back({box(r, c - 1), box(r, c)});
    }
  }
  return sticks;
}

class Coins {
 public:
  explicit Coins(const std::vector<Stick>& sticks) : sticks_(sticks), open_(sticks.size(), true) {
    for (int stick = 0; stick < stick_count(); stick++) {
      for (const int coin : sticks[stick]) {
        if (coin >= coin_count()) strings_.resize(coin + 1);
        if (coin) strings_[coin].stick[strings_[coin].count++] = stick;
      }
    }
  }

  bool operator==(const Coins& other) const {
    return sticks_ == other.sticks_ && open_ == other.open_;
  }

  int stick_count() const { return int(sticks_.size()); }
  int coin_count() const { return int(strings_.size()); }  // The outside included.
  bool is_open(int stick) const { return open_[stick]; }
  const Stick& ends(int stick) const { return sticks_[stick]; }
  int degree(int coin) const { return strings_[coin].count; }  // 0 for the outside.
  int string(int coin, int index) const { return strings_[coin].stick[index]; }
  int across(int stick, int coin) const { return sticks_[stick][sticks_[stick][0] == coin]; }

  int box_count() const {
    return int(std::ranges::count_if(strings_, [](const Strings& own) { return own.count > 0; }));
  }

  // The open sticks, with those of one chain counted as one.
  int link_count() const {
    return int(std::ranges::count(open_, true) - std::ranges::count(strings_, 2, &Strings::count));
  }

  bool has_capture() const {
    return std::any_of(strings_.begin(), strings_.end(),
                       [](const Strings& own) { return own.count == 1; });
  }

  std::vector<Stick> open_sticks() const {
    std::vector<Stick> open;
    for (int stick = 0; stick < stick_count(); stick++)
      if (is_open(stick)) open.push_back(ends(stick));
    return open;
  }

  // A bit for each stick, set if it is open.
  std::string open_bits() const {
    std::string bits((stick_count() + 7) / 8, 0);
    for (int stick = 0; stick < stick_count(); stick++)
      bits[stick / 8] |= char(open_[stick] << stick % 8);
    return bits;
  }

  // Cuts and restores sticks until `open_bits` would give these.
  void set_open(const std::string& bits) {
    for (int stick = 0; stick < stick_count(); stick++) {
      if (open_[stick] == (bits[stick / 8] >> stick % 8 & 1)) continue;
      if (open_[stick]) {
        cut(stick);
        continue;
      }
      open_[stick] = true;
      for (const int coin : sticks_[stick])
        if (coin) strings_[coin].stick[strings_[coin].count++] = stick;
    }
  }

  // The coin's other string. The coin must have exactly two.
  int other_string(int coin, int stick) const { return string(coin, string(coin, 0) == stick); }

  // Returns the number of coins captured.
  int cut(int stick) {
    open_[stick] = false;
    int captured = 0;
    for (const int coin : sticks_[stick]) {
      if (!coin) continue;
      Strings& own = strings_[coin];
      int index = 0;
      while (own.stick[index] != stick) index++;
      own.stick[index] = own.stick[--own.count];
      captured += own.count == 0;
    }
    return captured;
  }

 private:
  struct Strings {
    int count = 0;
    std::array<int, 4> stick{};
  };
  std::vector<Stick> sticks_;
  std::vector<char> open_;
  std::vector<Strings> strings_{1};
};

}  // namespace doublecross
