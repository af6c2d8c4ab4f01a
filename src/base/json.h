#pragma once

#include "base/result.h"

#include <QJsonArray>
#include <QJsonObject>

#include <boost/describe.hpp>
#include <boost/mp11.hpp>

#include <optional>

/// Reads, writes and describes any struct or enum that Boost.Describe knows.
namespace cere::json {

/// Text of a bounded length, in UTF-16 units.
template <int Min, int Max>
struct Text {
    QString value;
};

template <qint64 Min, qint64 Max>
struct Int {
    qint64 value = Min;
};

/// A request is read strictly, so that a mistyped name is an error. A reply may come from a newer program.
enum class UnknownFields { Refuse, Ignore };

/// Remembers where a read went wrong.
struct Reader {
    UnknownFields unknownFields;
    QString path;
    QString problem;

    bool expected(const QString& what) {
        problem = u"expected "_s + what;
        return false;
    }
    bool failedAt(const QString& step) {
        path.prepend(step);
        return false;
    }
};

template <class T>
struct Codec;

template <class T>
QJsonValue write(const T& value) {
    return Codec<T>::write(value);
}

/// `name` opens the error's path, as in "params.limit: expected an integer from 1 to 500".
template <class T>
Result<T> read(const QJsonValue& json, const QString& name, UnknownFields unknown = UnknownFields::Ignore) {
    Reader reader{.unknownFields = unknown};
    T value{};
    if (!Codec<T>::read(json, value, reader))
        return fail(ErrorCode::InvalidParams, u"%1%2: %3"_s.arg(name, reader.path, reader.problem));
    return value;
}

/// The JSON Schema of `T`.
template <class T>
QJsonObject schema() {
    return Codec<T>::schema();
}

/// Compact JSON text of any value.
QByteArray serialise(const QJsonValue& value);
/// Parses an object or an array.
Result<QJsonValue> parse(const QByteArray& text);

namespace detail {
bool readInteger(const QJsonValue& json, qint64& out, qint64 min, qint64 max, Reader& reader);
bool readText(const QJsonValue& json, QString& out, qsizetype min, qsizetype max, Reader& reader);
QJsonObject typeSchema(const char* type);
QJsonObject rangeSchema(const char* type, const char* minKey, qint64 min, const char* maxKey, qint64 max);
QString lowerFirst(const char* name);

template <class T>
inline constexpr bool isOptional = boost::mp11::mp_similar<T, std::optional<int>>::value;

// A struct is handed to these as a list of its fields, so the walk over them is compiled only once.
struct FieldToRead {
    const char* name;
    void* value;
    bool (*read)(const QJsonValue& json, void* value, Reader& reader);
};
struct FieldToWrite {
    const char* name;
    const void* value;
    QJsonValue (*write)(const void* value);
};
struct FieldToDescribe {
    const char* name;
    QJsonObject (*schema)();
    bool optional;
};
bool readObject(const QJsonValue& json, std::initializer_list<FieldToRead> fields, Reader& reader);
QJsonValue writeObject(std::initializer_list<FieldToWrite> fields);
QJsonObject objectSchema(std::initializer_list<FieldToDescribe> fields);

template <class T>
bool readField(const QJsonValue& json, void* value, Reader& reader) {
    return Codec<T>::read(json, *static_cast<T*>(value), reader);
}

template <class T>
QJsonValue writeField(const void* value) {
    return Codec<T>::write(*static_cast<const T*>(value));
}

/// Converts to any type, to find out whether a struct takes one more initialiser.
struct AnyValue {
    template <class T>
    operator T() const; // NOLINT(google-explicit-constructor)
};
template <class>
using AnyValueFor = AnyValue;

template <class T, class Fields = boost::describe::describe_members<T, boost::describe::mod_public>>
struct StructCodec;

template <class T, template <class...> class List, class... Field>
struct StructCodec<T, List<Field...>> {
    template <class Each>
    using Type = std::remove_cvref_t<decltype(std::declval<T>().*Each::pointer)>;

    static_assert(
        !requires { T{AnyValueFor<Field>{}..., AnyValue{}}; }, "BOOST_DESCRIBE_STRUCT misses a field");

    static bool read(const QJsonValue& json, [[maybe_unused]] T& out, Reader& reader) {
        return readObject(json, {{Field::name, &(out.*Field::pointer), readField<Type<Field>>}...}, reader);
    }
    static QJsonValue write([[maybe_unused]] const T& value) {
        return writeObject({{Field::name, &(value.*Field::pointer), writeField<Type<Field>>}...});
    }
    static QJsonObject schema() {
        return objectSchema({{Field::name, Codec<Type<Field>>::schema, isOptional<Type<Field>>}...});
    }
};
} // namespace detail

/// An enumerator as the wire spells it: `SignedOut` is "signedOut".
template <class Enum>
QString nameOf(Enum value) {
    return detail::lowerFirst(boost::describe::enum_to_string(value, ""));
}

template <class Enum>
std::optional<Enum> enumNamed(const QString& name) {
    std::optional<Enum> found;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto enumerator) {
        if (name.compare(QLatin1StringView{enumerator.name}, Qt::CaseInsensitive) == 0)
            found = enumerator.value;
    });
    return found;
}

template <>
struct Codec<QJsonValue> {
    static bool read(const QJsonValue& json, QJsonValue& out, Reader& reader) {
        out = json;
        return !json.isUndefined() || reader.expected(u"a value"_s);
    }
    static QJsonValue write(const QJsonValue& value) { return value; }
    static QJsonObject schema() { return {}; }
};

template <>
struct Codec<bool> {
    static bool read(const QJsonValue& json, bool& out, Reader& reader) {
        out = json.toBool();
        return json.isBool() || reader.expected(u"true or false"_s);
    }
    static QJsonValue write(bool value) { return value; }
    static QJsonObject schema() { return detail::typeSchema("boolean"); }
};

template <>
struct Codec<qint64> {
    static bool read(const QJsonValue& json, qint64& out, Reader& reader) {
        out = json.toInteger(0);
        return out == json.toInteger(1) || reader.expected(u"an integer"_s);
    }
    static QJsonValue write(qint64 value) { return value; }
    static QJsonObject schema() { return detail::typeSchema("integer"); }
};

template <>
struct Codec<double> {
    static bool read(const QJsonValue& json, double& out, Reader& reader) {
        out = json.toDouble();
        return json.isDouble() || reader.expected(u"a number"_s);
    }
    static QJsonValue write(double value) { return value; }
    static QJsonObject schema() { return detail::typeSchema("number"); }
};

template <>
struct Codec<QString> {
    static bool read(const QJsonValue& json, QString& out, Reader& reader) {
        out = json.toString();
        return json.isString() || reader.expected(u"text"_s);
    }
    static QJsonValue write(const QString& value) { return value; }
    static QJsonObject schema() { return detail::typeSchema("string"); }
};

template <int Min, int Max>
struct Codec<Text<Min, Max>> {
    static bool read(const QJsonValue& json, Text<Min, Max>& out, Reader& reader) {
        return detail::readText(json, out.value, Min, Max, reader);
    }
    static QJsonValue write(const Text<Min, Max>& text) { return text.value; }
    static QJsonObject schema() { return detail::rangeSchema("string", "minLength", Min, "maxLength", Max); }
};

template <qint64 Min, qint64 Max>
struct Codec<Int<Min, Max>> {
    static bool read(const QJsonValue& json, Int<Min, Max>& out, Reader& reader) {
        return detail::readInteger(json, out.value, Min, Max, reader);
    }
    static QJsonValue write(const Int<Min, Max>& number) { return number.value; }
    static QJsonObject schema() { return detail::rangeSchema("integer", "minimum", Min, "maximum", Max); }
};

template <class T>
struct Codec<std::optional<T>> {
    static bool read(const QJsonValue& json, std::optional<T>& out, Reader& reader) {
        return json.isUndefined() || json.isNull() || Codec<T>::read(json, out.emplace(), reader);
    }
    static QJsonValue write(const std::optional<T>& value) {
        return value ? Codec<T>::write(*value) : QJsonValue{QJsonValue::Undefined};
    }
    static QJsonObject schema() { return Codec<T>::schema(); }
};

template <class T>
struct Codec<QList<T>> {
    static bool read(const QJsonValue& json, QList<T>& out, Reader& reader) {
        if (!json.isArray())
            return reader.expected(u"a list"_s);
        const auto array = json.toArray();
        out.resize(array.size());
        for (qsizetype index = 0; index < array.size(); ++index) {
            if (!Codec<T>::read(array[index], out[index], reader))
                return reader.failedAt(u"[%1]"_s.arg(index));
        }
        return true;
    }
    static QJsonValue write(const QList<T>& values) {
        QJsonArray array;
        for (const auto& value : values)
            array.append(Codec<T>::write(value));
        return array;
    }
    static QJsonObject schema() {
        auto result = detail::typeSchema("array");
        result.insert("items"_L1, Codec<T>::schema());
        return result;
    }
};

template <class Enum>
    requires boost::describe::has_describe_enumerators<Enum>::value
struct Codec<Enum> {
    static QStringList names() {
        QStringList all;
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
            [&](auto enumerator) { all.append(detail::lowerFirst(enumerator.name)); });
        return all;
    }
    static bool read(const QJsonValue& json, Enum& out, Reader& reader) {
        const auto found = enumNamed<Enum>(json.toString());
        out = found.value_or(out);
        return found || reader.expected(u"one of "_s + names().join(", "_L1));
    }
    static QJsonValue write(Enum value) { return nameOf(value); }
    static QJsonObject schema() { return {{u"enum"_s, QJsonArray::fromStringList(names())}}; }
};

template <class T>
    requires boost::describe::has_describe_members<T>::value
struct Codec<T> : detail::StructCodec<T> {};

} // namespace cere::json
