#pragma once

#include <QDBusArgument>
#include <QDBusMetaType>

#include <boost/pfr/core.hpp>

namespace cere::ui {

/// A plain struct that travels as a D-Bus structure of its fields. It says so with `using IsDBusStruct =
/// void`.
template <class T>
concept DBusStruct = requires { typename T::IsDBusStruct; };

template <DBusStruct T>
QDBusArgument& operator<<(QDBusArgument& argument, const T& value) {
    argument.beginStructure();
    boost::pfr::for_each_field(value, [&](const auto& field) { argument << field; });
    argument.endStructure();
    return argument;
}

template <DBusStruct T>
const QDBusArgument& operator>>(const QDBusArgument& argument, T& value) {
    argument.beginStructure();
    boost::pfr::for_each_field(value, [&](auto& field) { argument >> field; });
    argument.endStructure();
    return argument; // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <DBusStruct T>
void registerDBusStruct() {
    qDBusRegisterMetaType<T>();
    qDBusRegisterMetaType<QList<T>>();
}

} // namespace cere::ui
