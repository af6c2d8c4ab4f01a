#include "protocol/settingspec.h"

namespace cere::settings {
namespace {

using protocol::SettingType;

Result<QJsonValue> acceptSwitch(const QJsonValue& given) {
    const auto word = given.toVariant().toString().trimmed().toLower();
    if (QStringList{u"true"_s, u"on"_s, u"yes"_s, u"1"_s}.contains(word))
        return true;
    if (QStringList{u"false"_s, u"off"_s, u"no"_s, u"0"_s}.contains(word))
        return false;
    return fail(ErrorCode::InvalidParams, u"expected true or false"_s);
}

Result<QJsonValue> acceptNumber(const QJsonValue& given, const Spec& spec) {
    bool isNumber = true;
    const auto number =
        given.isString() ? given.toString().toLongLong(&isNumber) : given.toInteger(spec.min - 1);
    if (isNumber && number >= spec.min && number <= spec.max)
        return number;
    return fail(ErrorCode::InvalidParams,
                u"expected a whole number from %1 to %2"_s.arg(spec.min).arg(spec.max));
}

Result<QJsonValue> acceptText(const QJsonValue& given, const Spec& spec) {
    const auto text = given.toString().trimmed();
    if (!given.isString() || text.size() > spec.max)
        return fail(ErrorCode::InvalidParams, u"expected text of at most %1 characters"_s.arg(spec.max));
    if (text.isEmpty() || spec.tidy == nullptr)
        return text;
    const auto tidied = spec.tidy(text);
    return tidied ? Result<QJsonValue>{*tidied} : fail(tidied.error());
}

Result<QJsonValue> acceptList(const QJsonValue& given, const Spec& spec, const QJsonArray& current) {
    const auto list = given.isString() ? json::parse(given.toString().toUtf8()).value_or(given) : given;
    if (!list.isArray())
        return fail(ErrorCode::InvalidParams, uR"(expected a JSON list, such as ["one", "two"])"_s);
    if (list.toArray().size() > spec.max)
        return fail(ErrorCode::InvalidParams, u"expected at most %1 entries"_s.arg(spec.max));
    QJsonArray accepted;
    for (const QJsonValue entry : list.toArray()) {
        const auto value = current.contains(entry) ? entry : acceptText(entry, {.tidy = spec.tidy});
        if (!value)
            return value;
        if (!value->toString().isEmpty() && !accepted.contains(*value))
            accepted.append(*value);
    }
    return accepted;
}

} // namespace

AnySetting::AnySetting(const Setting<bool>& setting)
    : m_spec(&setting.spec), m_type(SettingType::Switch), m_default(setting.defaultValue) {}

AnySetting::AnySetting(const Setting<qint64>& setting)
    : m_spec(&setting.spec), m_type(SettingType::Number), m_default(setting.defaultValue) {}

AnySetting::AnySetting(const Setting<QString>& setting)
    : m_spec(&setting.spec), m_type(SettingType::Text), m_default(QString::fromUtf8(setting.defaultValue)) {}

AnySetting::AnySetting(const Setting<QStringList>& setting)
    : m_spec(&setting.spec), m_type(SettingType::List), m_default(QJsonArray{}) {}

Result<QJsonValue> AnySetting::accept(const QJsonValue& given, const QJsonValue& current) const {
    auto value = m_type == SettingType::Switch   ? acceptSwitch(given)
                 : m_type == SettingType::Number ? acceptNumber(given, *m_spec)
                 : m_type == SettingType::List   ? acceptList(given, *m_spec, current.toArray())
                                                 : acceptText(given, *m_spec);
    if (!value)
        value.error().message = u"%1: %2."_s.arg(key(), value.error().message);
    return value;
}

protocol::SettingInfo AnySetting::describe(const QJsonValue& value) const {
    return {.key = key(),
            .type = m_type,
            .category = QString::fromUtf8(m_spec->category),
            .section = QString::fromUtf8(m_spec->section),
            .label = QString::fromUtf8(m_spec->label),
            .help = QString::fromUtf8(m_spec->help),
            .placeholder = QString::fromUtf8(m_spec->placeholder),
            .defaultValue = m_default,
            .value = value};
}

} // namespace cere::settings
