// Adds functions to Python so that their errors name arguments, and `inspect` and the type stub
// know their signatures.
#pragma once

#include <array>
#include <string>
#include <type_traits>
#include <utility>

#include "argument.hpp"
#include "generated/options.hpp"
#include "signature.hpp"

namespace hitspark::python {

/// The docstring of a function whose keywords are the fields of `Def` and of `Others`.
template <class Def, class... Others>
Doc with_options(const char* summary) {
  Doc doc(summary);
  doc.options_type = kOptionsType<Def>;
  doc.text += "\n\nOptions:";
  ((doc.text += kOptionsDoc<Def>) += ... += kOptionsDoc<Others>);
  return doc;
}

/// The docstring of a function that takes the fields of any definition.
inline Doc with_fields(const char* summary) {
  Doc doc(summary);
  doc.takes_fields = true;
  return doc;
}

namespace internal {

inline py::arg to_pybind(const Parameter& parameter) { return py::arg(parameter.name); }
inline py::arg_v to_pybind(const OptionalParameter& parameter) { return parameter.arg; }
inline py::kw_only to_pybind(py::kw_only marker) { return marker; }
inline py::pos_only to_pybind(py::pos_only marker) { return marker; }

template <class Result, class... Inputs>
constexpr Returns result_of(Result (* /*function*/)(Inputs...)) {
  return Returns::of<Result>();
}

template <class T>
using Received = std::conditional_t<std::is_same_v<T, Argument>, py::handle, T>;

template <class T>
T pass(Received<T> value, const char* name) {
  if constexpr (std::is_same_v<T, Argument>) {
    return {value, name};
  } else {
    return value;
  }
}

template <class Result, class... Inputs, std::size_t... I>
auto with_names(Result (*function)(Inputs...), const Signature& signature,
                std::index_sequence<I...> /*indices*/) {
  const std::array<const char*, sizeof...(I)> names{signature.names().at(I)...};
  return [=](Received<Inputs>... values) { return function(pass<Inputs>(values, names[I])...); };
}

/// Wraps `function` so that each of its Arguments arrives with its name.
template <class Result, class... Inputs>
auto with_names(Result (*function)(Inputs...), const Signature& signature) {
  return with_names(function, signature, std::index_sequence_for<Inputs...>{});
}

}  // namespace internal

/// Adds a function to a module, or a method to a class.
template <class Scope, class Function, class... Parameters>
void def(Scope& scope, const char* name, Function function, Returns returns, const Doc& doc,
         const Parameters&... parameters) {
  const auto kind =
      std::is_same_v<Scope, py::module_> ? FunctionKind::kFree : FunctionKind::kMethod;
  const Signature signature(kind, name, returns, doc, parameters...);
  signature.record(scope);
  scope.def(name, internal::with_names(+function, signature), signature.docstring(),
            internal::to_pybind(parameters)...);
}

/// As above, for a function that returns nothing, a number or a string.
template <class Scope, class Function, class... Parameters>
void def(Scope& scope, const char* name, Function function, const Doc& doc,
         const Parameters&... parameters) {
  def(scope, name, function, internal::result_of(+function), doc, parameters...);
}

/// Gives type checkers a narrower form of the method that is added next.
template <class... Parameters>
void def_overload(py::handle scope, const char* name, Returns returns,
                  const Parameters&... parameters) {
  Signature(FunctionKind::kMethod, name, returns, "", parameters...).record(scope);
}

template <class Class, class Function, class... Parameters>
void def_static(Class& scope, const char* name, Function function, Returns returns, const Doc& doc,
                const Parameters&... parameters) {
  const Signature signature(FunctionKind::kStatic, name, returns, doc, parameters...);
  signature.record(scope);
  scope.def_static(name, internal::with_names(+function, signature), signature.docstring(),
                   internal::to_pybind(parameters)...);
}

/// Adds a constructor, from a function that makes the object.
template <class Class, class Function, class... Parameters>
void def_init(Class& scope, Function function, const Doc& doc, const Parameters&... parameters) {
  const Signature factory(FunctionKind::kFree, "__init__", Returns("None"), doc, parameters...);
  const Signature method(FunctionKind::kMethod, "__init__", Returns("None"), doc, parameters...);
  method.record(scope);
  scope.def(py::init(internal::with_names(+function, factory)), method.docstring(),
            internal::to_pybind(parameters)...);
}

/// Adds a read-only property.
template <class Class, class Getter>
void def_property(Class& scope, const char* name, Getter getter, Returns returns, const char* doc) {
  Signature(FunctionKind::kProperty, name, returns, doc).record(scope);
  scope.def_property_readonly(name, getter, doc);
}

}  // namespace hitspark::python
