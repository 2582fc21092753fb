// Adds functions to Python so that their errors name arguments and `inspect` sees their signatures.
#pragma once

#include <array>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "argument.hpp"
#include "generated/options.hpp"

namespace hitspark::python {

using py::literals::operator""_a;

struct Doc {
  Doc(const char* summary) : text(summary) {}

  std::string text;
  bool takes_options = false;
};

/// The docstring of a function whose keywords are the fields of `Defs`.
template <class... Defs>
Doc with_options(const char* summary) {
  Doc doc(summary);
  doc.takes_options = true;
  doc.text += "\n\nOptions:";
  const auto list = [&](auto options) {
    for (const auto& option : options) doc.text += std::string("\n    ") + option.doc;
  };
  (list(options_of<Defs>()), ...);
  return doc;
}

namespace detail {

/// The names of a function's parameters, and its docstring in the form of CPython's built-ins.
class Signature {
 public:
  template <class... Extras>
  Signature(const char* name, const char* self, const Doc& doc, const Extras&... extras) {
    if (self != nullptr) add(py::arg(self));
    (add(extras), ...);
    if (doc.takes_options) add(py::arg("**options"));
    docstring = format("{}({})\n--\n\n{}", name, py::str(", ").attr("join")(parts_), doc.text);
  }

  std::vector<const char*> names;
  std::string docstring;

 private:
  void add(const py::kw_only& /*marker*/) { parts_.append("*"); }

  void add(const py::arg& parameter) {
    names.push_back(parameter.name);
    parts_.append(parameter.name);
  }

  void add(const py::arg_v& parameter) {
    names.push_back(parameter.name);
    // A signature can only hold literals.
    const bool infinite = parameter.value.equal(py::float_(INFINITY));
    parts_.append(format(infinite ? "{}=1e999" : "{}={!r}", parameter.name, parameter.value));
  }

  py::list parts_;
};

template <class Parameter>
using Received = std::conditional_t<std::is_same_v<Parameter, Argument>, py::handle, Parameter>;

template <class Parameter>
Parameter pass(Received<Parameter> value, const char* name) {
  if constexpr (std::is_same_v<Parameter, Argument>) {
    return {value, name};
  } else {
    return value;
  }
}

template <class Result, class... Parameters, std::size_t... I>
auto naming(Result (*function)(Parameters...), const Signature& signature,
            std::index_sequence<I...> /*places*/) {
  const std::array<const char*, sizeof...(I)> names{signature.names.at(I)...};
  return [=](Received<Parameters>... values) {
    return function(pass<Parameters>(values, names[I])...);
  };
}

/// Wraps `function` so that each of its Arguments arrives with its name.
template <class Result, class... Parameters>
auto naming(Result (*function)(Parameters...), const Signature& signature) {
  return naming(function, signature, std::index_sequence_for<Parameters...>{});
}

}  // namespace detail

/// Adds a function to a module, or a method to a class.
template <class Scope, class Function, class... Extras>
void def(Scope& scope, const char* name, Function function, const Doc& doc,
         const Extras&... extras) {
  const char* self = std::is_same_v<Scope, py::module_> ? nullptr : "self";
  const detail::Signature signature(name, self, doc, extras...);
  scope.def(name, detail::naming(+function, signature), signature.docstring.c_str(), extras...);
}

template <class Class, class Function, class... Extras>
void def_static(Class& scope, const char* name, Function function, const Doc& doc,
                const Extras&... extras) {
  const detail::Signature signature(name, nullptr, doc, extras...);
  scope.def_static(name, detail::naming(+function, signature), signature.docstring.c_str(),
                   extras...);
}

/// Adds a constructor, from a function that makes the object.
template <class Class, class Function, class... Extras>
void def_init(Class& scope, Function function, const Doc& doc, const Extras&... extras) {
  const detail::Signature inner("__init__", nullptr, doc, extras...);
  const detail::Signature outer("__init__", "self", doc, extras...);
  scope.def(py::init(detail::naming(+function, inner)), outer.docstring.c_str(), extras...);
}

}  // namespace hitspark::python
