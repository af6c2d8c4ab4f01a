#pragma once

#include "protocol/settings.h"

namespace cere::settings {

/// Everything about one setting. Validation, `cere config`, the Settings page and the reference page all
/// come from this.
struct Spec {
    const char* key = "";
    const char* category = "";
    const char* section = "";
    const char* label = "";
    const char* help = "";
    const char* placeholder = "";
    qint64 min = 0;
    qint64 max = 4096; ///< A number's largest value, or a text's greatest length.
    /// Checks non-empty text, or a list's entry, and gives the form to store. Its error starts with
    /// "expected".
    Result<QString> (*tidy)(const QString&) = nullptr;
};

/// A setting whose values are `bool`, `qint64` or `QString`.
template <class T>
struct Setting {
    Spec spec;
    std::conditional_t<std::is_same_v<T, QString>, const char*, T> defaultValue{};
};

/// A list of texts, empty by default. `spec.max` is its greatest number of entries.
template <>
struct Setting<QStringList> {
    Spec spec;
};

/// A setting of any type.
class AnySetting {
public:
    // NOLINTBEGIN(google-explicit-constructor)
    AnySetting(const Setting<bool>& setting);
    AnySetting(const Setting<qint64>& setting);
    AnySetting(const Setting<QString>& setting);
    AnySetting(const Setting<QStringList>& setting);
    // NOLINTEND(google-explicit-constructor)

    QLatin1StringView key() const { return QLatin1StringView{m_spec->key}; }
    const QJsonValue& defaultValue() const { return m_default; }

    /// The value to store for what a client gave, which may be text as a person typed it. Entries
    /// that a list has in `current` are not checked again, so one that has gone bad blocks no other change.
    Result<QJsonValue> accept(const QJsonValue& given, const QJsonValue& current = {}) const;
    protocol::SettingInfo describe(const QJsonValue& value) const;

private:
    const Spec* m_spec;
    protocol::SettingType m_type;
    QJsonValue m_default;
};

} // namespace cere::settings
