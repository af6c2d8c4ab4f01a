#include "ui/companion/mouth.h"

#include "base/result.h"

namespace cere::ui {

Mouth mouthFor(std::optional<double> speech) {
    if (!speech)
        return Mouth::Silent;
    return *speech < 0.12 ? Mouth::Shut : *speech < 0.55 ? Mouth::Parted : Mouth::Wide;
}

void shapeMouth(const Rig& rig, Pose& pose, Mouth shape) {
    const auto mouth = rig.indexOf(u"mouth"_s);
    if (mouth >= 0 && shape != Mouth::Silent)
        pose[mouth] = {.variant = shape == Mouth::Shut     ? u"neutral"_s
                                  : shape == Mouth::Parted ? u"small-open"_s
                                                           : u"wide-open"_s};
}

} // namespace cere::ui
