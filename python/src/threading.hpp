// Running core without the GIL.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "argument.hpp"
#include "hitspark/runtime.hpp"

namespace hitspark::python {

/// Calls that are running without the GIL. It only rises while the GIL is held.
inline std::atomic<int> running_calls = 0;

/// Lets other Python threads run during `function`, which must not touch a Python object.
template <class Function, class... Values>
auto without_gil(Function&& function, Values&&... values) {
  struct Finish {
    ~Finish() { --running_calls; }
  };
  ++running_calls;
  const py::gil_scoped_release released;
  const Finish finish;
  return std::invoke(std::forward<Function>(function), std::forward<Values>(values)...);
}

/// An object that Python threads may share. Its mutex is only ever held without the GIL, so the two
/// cannot deadlock.
template <class T>
class Guarded {
 public:
  template <class... Values>
  explicit Guarded(const Values&... values) : object_(values...) {}

  /// Calls `function(object, values...)` with the object to itself.
  template <class Function, class... Values>
  auto use(Function&& function, Values&&... values) {
    return without_gil([&] { return use_without_gil(function, values...); });
  }

  /// As use, for a caller that has already released the GIL.
  template <class Function, class... Values>
  auto use_without_gil(Function&& function, Values&&... values) {
    const std::unique_lock lock(mutex_);
    return std::invoke(function, object_, values...);
  }

  /// As use, alongside other readers.
  template <class Function, class... Values>
  auto read(Function&& function, Values&&... values) const {
    return without_gil([&] {
      const std::shared_lock lock(mutex_);
      return std::invoke(function, object_, values...);
    });
  }

 private:
  mutable std::shared_mutex mutex_;
  T object_;
};

/// hitspark.Jobs.
struct Pool {
  Jobs jobs;
  std::uint32_t threads;
};

inline Jobs to_jobs(Argument jobs) {
  if (!jobs.given()) return {};
  if (!py::isinstance<Pool>(jobs.value)) jobs.expected("a hitspark.Jobs");
  return jobs.value.cast<const Pool&>().jobs;
}

}  // namespace hitspark::python
