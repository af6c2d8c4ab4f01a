#include "ui/companion/stage.h"

#include "base/result.h"
#include "ui/controls/theme.h"

namespace cere::ui {

Stage& Stage::instance() {
    static Stage stage;
    return stage;
}

Puppet& Stage::puppet() {
    if (!m_puppet)
        m_puppet = std::make_unique<Puppet>(u":/assets/avatars/cere/cere.rig.json"_s);
    return *m_puppet;
}

void Stage::show(std::unique_ptr<Puppet> puppet) {
    const auto leaving = std::exchange(m_puppet, std::move(puppet));
    Theme::instance().setColors(Colors::from(m_puppet->rig().theme()));
    emit changed();
}

QImage Stage::icon(int pixels) {
    return puppet().portrait(puppet().rig().portrait(u"neutral"_s), pixels, Theme::instance().outline);
}

} // namespace cere::ui
