#pragma once

#include <cstdint>
#include <tuple>

#include "base/ids.hpp"
#include "base/storage.hpp"

namespace hitspark {

/// A binary heap of the events that are due within a step, at most one per owner. No two events
/// compare equal, so the order is the same whatever order they were added in, and so however time
/// is cut into steps.
class EventQueue {
 public:
  struct Event {
    double time;
    std::uint64_t shot;
    std::uint32_t branch;
    std::uint32_t owner;

    bool operator<(const Event& other) const {
      return std::tie(time, shot, branch) < std::tie(other.time, other.shot, other.branch);
    }
  };

  void reserve(std::size_t owners) {
    heap_.ensure(owners);
    places_.ensure(owners);
  }

  /// Starts keeping track of an owner that has no event.
  void enrol(std::uint32_t owner) { places_[owner] = none; }

  /// Adds the owner's event, or brings the one that it has forward.
  void schedule(const Event& event) {
    std::uint32_t place = places_[event.owner] == none ? size_++ : places_[event.owner];
    for (; place > 0 && event < heap_[(place - 1) / 2]; place = (place - 1) / 2) {
      put(place, heap_[(place - 1) / 2]);
    }
    put(place, event);
  }

  Event pop() {
    const Event first = heap_[0], last = heap_[--size_];
    std::uint32_t place = 0;
    for (std::uint32_t child = 1; child < size_; child = 2 * place + 1) {
      if (child + 1 < size_ && heap_[child + 1] < heap_[child]) ++child;
      if (!(heap_[child] < last)) break;
      put(place, heap_[child]);
      place = child;
    }
    put(place, last);
    enrol(first.owner);
    return first;
  }

  bool empty() const { return size_ == 0; }

 private:
  void put(std::uint32_t place, const Event& event) {
    heap_[place] = event;
    places_[event.owner] = place;
  }

  Scratch<Event> heap_;
  Scratch<std::uint32_t> places_;
  std::uint32_t size_ = 0;
};

}  // namespace hitspark
