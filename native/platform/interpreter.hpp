// Python's global lock, for a search that may outlast the interpreter.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

#include "platform/compiler.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace doublecross {

// Lets other Python threads run for as long as it exists.
//
// An interpreter that is exiting ends any other thread that asks for its lock. That would unwind
// through frames that cannot throw, or free a stack that helper threads are reading. So such a
// thread sleeps until the process ends instead, as Python itself has it do from 3.14.
class ReleasedInterpreter {
 public:
  ReleasedInterpreter() : was_running_(Py_IsInitialized()), thread_(PyEval_SaveThread()) {}
  ~ReleasedInterpreter() {
    take_lock_for([] {});
  }
  ReleasedInterpreter(const ReleasedInterpreter&) = delete;
  ReleasedInterpreter& operator=(const ReleasedInterpreter&) = delete;

  // Lets Python handle its signals, and returns whether `callable`, unless None, gave a true value.
  bool ask(PyObject* callable) const {
    int truth = 0;
    take_lock_for([&] {
      truth = PyErr_CheckSignals();
      if (truth < 0 || callable == Py_None) return;
      PyObject* const answer = PyObject_CallNoArgs(callable);
      truth = answer ? PyObject_IsTrue(answer) : -1;
      Py_XDECREF(answer);
    });
    PyEval_SaveThread();
    if (truth < 0) throw Raised{};
    return truth;
  }

  // The exception is still Python's current one, so nothing needs the lock on the way out.
  struct Raised {};

 private:
  static void sleep_for_ever(void*) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }

  // `work` must not throw. Python code in it may give up the lock and ask again.
  template <class Work>
  NOINLINE void take_lock_for(Work work) const {
    if (was_running_ && !Py_IsInitialized()) sleep_for_ever(nullptr);
#ifndef _WIN32
    pthread_cleanup_push(sleep_for_ever, nullptr);
#endif
    PyEval_RestoreThread(thread_);
    work();
#ifndef _WIN32
    pthread_cleanup_pop(0);
#endif
  }

  const bool was_running_;
  PyThreadState* const thread_;
};

// Runs `search(released)` without the lock.
template <class Search>
auto without_interpreter(Search search) {
  try {
    return search(ReleasedInterpreter());
  } catch (const ReleasedInterpreter::Raised&) {
    throw nanobind::python_error();
  }
}

}  // namespace doublecross
