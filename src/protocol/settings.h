#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

enum class SettingType { Switch, Number, Text, List };
BOOST_DESCRIBE_ENUM(SettingType, Switch, Number, Text, List)

/// A setting's declaration, with its value.
struct SettingInfo {
    QString key;
    SettingType type = SettingType::Text;
    QString category;
    QString section;
    QString label;
    QString help;
    QString placeholder;
    QJsonValue defaultValue;
    QJsonValue value;
};
BOOST_DESCRIBE_STRUCT(SettingInfo, (),
                      (key, type, category, section, label, help, placeholder, defaultValue, value))

struct SettingRef {
    QString key;
};
BOOST_DESCRIBE_STRUCT(SettingRef, (), (key))

struct SetSettingParams {
    QString key;
    QJsonValue value; ///< A value of the setting's type, or text as a person would type one.
};
BOOST_DESCRIBE_STRUCT(SetSettingParams, (), (key, value))

inline constexpr rpc::Method<rpc::Nothing, QList<SettingInfo>> listSettings{"setting.list",
                                                                            "Gives every setting."};
inline constexpr rpc::Method<SettingRef, SettingInfo> getSetting{"setting.get", "Gives one setting."};
inline constexpr rpc::Method<SetSettingParams, SettingInfo> setSetting{"setting.set",
                                                                       "Checks and stores a value."};
inline constexpr rpc::Method<SettingRef, SettingInfo> resetSetting{"setting.reset",
                                                                   "Returns a setting to its default."};

inline constexpr rpc::Event<SettingInfo> settingChanged{"setting.changed", "A setting has a new value."};

} // namespace cere::protocol
