// Python's binding of GameBatch. The caller allocates the NumPy arrays.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "batch/games.hpp"

namespace doublecross {

template <class Number>
using Array = nanobind::ndarray<Number, nanobind::c_contig, nanobind::device::cpu>;

template <class Number>
Number* data_of(const Array<Number>& array, size_t size) {
  if (array.size() != size) throw nanobind::value_error("an array has the wrong size");
  return array.data();
}

// `Batch` is a GameBatch. Its calls keep the interpreter's lock, so no two of them overlap.
template <class Batch>
void bind_batch(nanobind::module_& module) {
  nanobind::class_<Batch>(module, "Batch")
      .def(nanobind::init<size_t, int, int, bool>())
      .def(
          "step",
          [](Batch& batch, Array<const int64_t> given, Array<float> margins, Array<bool> finished) {
            // Another thread could change the array between the check and the moves.
            const int64_t* const start = data_of(given, batch.count());
            const std::vector<int64_t> actions(start, start + batch.count());
            const int64_t illegal = batch.first_illegal(actions.data());
            if (illegal < 0)
              batch.step(actions.data(), data_of(margins, 2 * batch.count()),
                         data_of(finished, batch.count()));
            return illegal;
          })
      .def("start_from",
           [](Batch& batch, Array<const int8_t> views, Array<const int8_t> players) {
             batch.start_from(data_of(views, batch.count() * batch.view_bytes()),
                              data_of(players, batch.count()));
           })
      .def("observe",
           [](const Batch& batch, Array<int8_t> views, Array<int8_t> masks) {
             batch.observe(data_of(views, batch.count() * batch.view_bytes()),
                           data_of(masks, batch.count() * batch.action_count()));
           })
      .def("observe_one",
           [](const Batch& batch, size_t game, Array<int8_t> view) {
             if (game >= batch.count()) throw nanobind::index_error();
             batch.observe_one(game, data_of(view, batch.view_bytes()));
           })
      .def("write_players", [](const Batch& batch, Array<int8_t> players) {
        batch.write_players(data_of(players, batch.count()));
      });
}

}  // namespace doublecross
