#include "compositor/compositor.h"

#include "compositor/hyprland.h"
#include "compositor/sway.h"

#include <QFileInfo>

namespace cere::compositor {

std::unique_ptr<Compositor> Compositor::detect(const QProcessEnvironment& environment) {
    const auto signature = environment.value(u"HYPRLAND_INSTANCE_SIGNATURE"_s);
    const auto swaySocket = environment.value(u"SWAYSOCK"_s);
    const auto hyprlandFolder = u"%1/hypr/%2"_s.arg(environment.value(u"XDG_RUNTIME_DIR"_s), signature);
    // A user's service manager keeps the variables of an earlier session, so both may be set.
    if (!signature.isEmpty() && (swaySocket.isEmpty() || !QFileInfo::exists(swaySocket)))
        return makeHyprland(hyprlandFolder);
    return swaySocket.isEmpty() ? nullptr : makeSway(swaySocket);
}

} // namespace cere::compositor
