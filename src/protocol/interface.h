#pragma once

#include "protocol/rpc/declarations.h"

/// What `cere-ui` serves on its own socket, so that a key binding works even while the broker is busy.
namespace cere::protocol {

struct Area {
    qint64 x = 0;
    qint64 y = 0;
    qint64 width = 0;
    qint64 height = 0;
};
BOOST_DESCRIBE_STRUCT(Area, (), (x, y, width, height))

struct InterfaceStatus {
    qint64 pid = 0;
    QString surfaces; ///< "layer-shell", "x11" or "windows".
    bool connected = false;
    bool responding = false;
    QString acting; ///< The intent of the clip that the pet shows.
    QString clip;
    QString face; ///< The expression of her portrait.
    /// In the desktop's logical pixels; absent while hidden.
    std::optional<Area> pet;
    std::optional<Area> panel;
    std::optional<Area> workspace;
    std::optional<Area> bubble;
};
BOOST_DESCRIBE_STRUCT(InterfaceStatus, (),
                      (pid, surfaces, connected, responding, acting, clip, face, pet, panel, workspace,
                       bubble))

struct ShowParams {
    std::optional<QString> conversation;
};
BOOST_DESCRIBE_STRUCT(ShowParams, (), (conversation))

inline constexpr rpc::Method<rpc::Nothing> showPet{"pet.show", "Shows the pet."};
inline constexpr rpc::Method<rpc::Nothing> togglePanel{"panel.toggle", "Opens or closes the compact panel."};
inline constexpr rpc::Method<ShowParams> showWorkspace{"workspace.show", "Opens the workspace."};
inline constexpr rpc::Method<rpc::Nothing, InterfaceStatus> interfaceStatus{"interface.status",
                                                                            "Says what is on screen."};
inline constexpr rpc::Method<rpc::Nothing> quitInterface{"interface.quit",
                                                         "Closes the interface. Work goes on."};

} // namespace cere::protocol
