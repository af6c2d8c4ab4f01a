#pragma once

#include "protocol/settingspec.h"

namespace cere::settings {

Result<QString> tidyAvatar(const QString& typed);

inline constexpr Setting<QString> petAvatar{
    {.key = "pet.avatar",
     .category = "Companion",
     .section = "Avatar and colours",
     .label = "Avatar",
     .help = "Who stands on the desktop. `cere avatars` lists the ids.",
     .max = 300,
     .tidy = tidyAvatar},
    "cere"};

} // namespace cere::settings

namespace cere::protocol {

struct ShownAvatar {
    QString id;
    QString notice; ///< Why it is not the saved one. Empty if it is.
};
BOOST_DESCRIBE_STRUCT(ShownAvatar, (), (id, notice))

/// These two are served by `cere-ui`.
inline constexpr rpc::Method<rpc::Nothing, ShownAvatar> shownAvatar{"avatar.shown",
                                                                    "Says which avatar is drawn."};
inline constexpr rpc::Method<rpc::Nothing, ShownAvatar> reloadAvatar{"avatar.reload",
                                                                     "Reads the saved avatar's files again."};

} // namespace cere::protocol
