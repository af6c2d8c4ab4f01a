#pragma once

#include "protocol/interface.h"

namespace cere::protocol {

/// Something in one of the interface's windows that has a name.
struct Control {
    QString window; ///< Its window's title.
    QString name;   ///< The same in every language. Empty if it has none.
    QString label;  ///< What a screen reader says.
    Area area;      ///< The part that can be seen. On Wayland it is relative to its window.
    bool enabled = true;
    bool focused = false;
    bool takesFocus = false; ///< Whether Tab stops at it.
};
BOOST_DESCRIBE_STRUCT(Control, (), (window, name, label, area, enabled, focused, takesFocus))

inline constexpr rpc::Method<rpc::Nothing, QList<Control>> listControls{
    "interface.controls", "Says which controls can be seen, and where, for scripts that work the windows."};

} // namespace cere::protocol
