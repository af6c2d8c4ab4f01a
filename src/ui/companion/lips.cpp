#include "ui/companion/lips.h"

#include "base/result.h"

namespace cere::ui {

Lips lipsFor(std::optional<double> speech) {
    if (!speech)
        return Lips::Silent;
    return *speech < 0.12 ? Lips::Shut : *speech < 0.55 ? Lips::Parted : Lips::Wide;
}

void shapeMouth(const Rig& rig, Pose& pose, Lips lips) {
    const auto mouth = rig.indexOf(u"mouth"_s);
    if (mouth >= 0 && lips != Lips::Silent)
        pose[mouth] = {.variant = lips == Lips::Shut     ? u"neutral"_s
                                  : lips == Lips::Parted ? u"small-open"_s
                                                         : u"wide-open"_s};
}

} // namespace cere::ui
