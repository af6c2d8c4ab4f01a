#pragma once

#include "protocol/rpc/declarations.h"

/// What `cere-ui` serves about the pet.
namespace cere::protocol {

struct ClipInfo {
    QString name;
    QString label;
    QString intent;
};
BOOST_DESCRIBE_STRUCT(ClipInfo, (), (name, label, intent))

struct PlayParams {
    json::Text<1, 200> clip;
};
BOOST_DESCRIBE_STRUCT(PlayParams, (), (clip))

struct HomeParams {
    std::optional<json::Text<1, 200>> monitor; ///< By default, the one that she was last put on.
};
BOOST_DESCRIBE_STRUCT(HomeParams, (), (monitor))

inline constexpr rpc::Method<rpc::Nothing> hidePet{"pet.hide", "Hides the pet."};
inline constexpr rpc::Method<HomeParams> sendPetHome{"pet.home", "Sends her to her home on a monitor."};
inline constexpr rpc::Method<rpc::Nothing, QList<ClipInfo>> listClips{"pet.clips", "Gives her clips."};
inline constexpr rpc::Method<PlayParams> playClip{"pet.play", "Has her play one clip."};

} // namespace cere::protocol
