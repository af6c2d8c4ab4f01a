#include "base/json.h"

#include <QJsonDocument>

namespace cere::json {

QByteArray serialise(const QJsonValue& value) {
    if (value.isObject())
        return QJsonDocument{value.toObject()}.toJson(QJsonDocument::Compact);
    // QJsonDocument holds only containers.
    return QJsonDocument{QJsonArray{value}}.toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

Result<QJsonValue> parse(const QByteArray& text) {
    QJsonParseError error;
    const auto document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError) {
        return fail(ErrorCode::ParseError,
                    u"Not valid JSON: %1 at byte %2."_s.arg(error.errorString()).arg(error.offset));
    }
    return document.isArray() ? QJsonValue{document.array()} : QJsonValue{document.object()};
}

namespace detail {
namespace {

bool checkFieldNames(const QJsonObject& object, std::initializer_list<FieldToRead> fields, Reader& reader) {
    QStringList names;
    for (const auto& field : fields)
        names.append(QLatin1StringView{field.name});
    for (auto field = object.begin(); field != object.end(); ++field) {
        if (names.contains(field.key()))
            continue;
        reader.expected(names.isEmpty() ? u"no fields"_s : u"only the fields "_s + names.join(", "_L1));
        return reader.failedAt(u'.' + field.key().left(80));
    }
    return true;
}

} // namespace

bool readInteger(const QJsonValue& json, qint64& out, qint64 min, qint64 max, Reader& reader) {
    out = json.toInteger(min - 1);
    return (out >= min && out <= max) || reader.expected(u"an integer from %1 to %2"_s.arg(min).arg(max));
}

bool readText(const QJsonValue& json, QString& out, qsizetype min, qsizetype max, Reader& reader) {
    out = json.toString();
    return (json.isString() && out.size() >= min && out.size() <= max) ||
           reader.expected(u"text of %1 to %2 characters"_s.arg(min).arg(max));
}

bool readObject(const QJsonValue& json, std::initializer_list<FieldToRead> fields, Reader& reader) {
    if (!json.isObject())
        return reader.expected(u"an object"_s);
    const auto object = json.toObject();
    if (reader.unknownFields == UnknownFields::Refuse && !checkFieldNames(object, fields, reader))
        return false;
    for (const auto& [name, value, read] : fields) {
        if (!read(object.value(QLatin1StringView{name}), value, reader))
            return reader.failedAt(u'.' + QLatin1StringView{name});
    }
    return true;
}

QJsonValue writeObject(std::initializer_list<FieldToWrite> fields) {
    QJsonObject object;
    for (const auto& [name, value, write] : fields)
        object.insert(QLatin1StringView{name}, write(value));
    return object;
}

QJsonObject typeSchema(const char* type) {
    return {{"type", type}};
}

QJsonObject rangeSchema(const char* type, const char* minKey, qint64 min, const char* maxKey, qint64 max) {
    return {{"type", type}, {minKey, min}, {maxKey, max}};
}

QJsonObject objectSchema(std::initializer_list<FieldToDescribe> fields) {
    QJsonObject properties;
    QJsonArray required;
    for (const auto& [name, schema, optional] : fields) {
        properties.insert(QLatin1StringView{name}, schema());
        if (!optional)
            required.append(QLatin1StringView{name});
    }
    return {{"type", "object"}, {"properties", properties}, {"required", required}};
}

QString lowerFirst(const char* name) {
    auto text = QString::fromLatin1(name);
    if (!text.isEmpty())
        text[0] = text[0].toLower();
    return text;
}

} // namespace detail
} // namespace cere::json
