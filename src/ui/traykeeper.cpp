#include "ui/traykeeper.h"

#include "protocol/workspacesettings.h"
#include "ui/companion/stage.h"
#include "ui/tray/tray.h"

namespace cere::ui {

TrayKeeper::TrayKeeper(Desktop& desktop, ViewModels& models) : m_desktop(desktop), m_models(models) {
    connect(&models.settings, &SettingStore::changed, this, &TrayKeeper::followSetting);
}

TrayKeeper::~TrayKeeper() = default;

void TrayKeeper::followSetting() {
    if (!m_models.settings.get(settings::trayIcon) || !Tray::isPossible()) {
        m_tray.reset();
        return;
    }
    if (m_tray)
        return;
    auto* navigation = &m_models.navigation;
    const auto open = [this] {
        m_desktop.showPet();
        std::ignore = m_desktop.showWorkspace({});
    };
    const auto hide = [navigation] {
        emit navigation->closeRequested();
        emit navigation->hidePetRequested();
    };
    m_tray = std::make_unique<Tray>(Tray::Parts{
        .icon = [this](int pixels) { return m_waiting.badged(Stage::instance().icon(pixels)); },
        .activate = [this] { std::ignore = m_desktop.togglePanel(); },
        .menu = {{tr("Open Cere"), open},
                 {tr("Hide Cere"), hide},
                 {},
                 {tr("Quit and leave work running"), [this] { m_desktop.quit(); }},
                 {tr("Quit and stop all work"), [navigation] { emit navigation->quitRequested(); }}}});
    const auto followApprovals = [this] { m_tray->setNeedsAttention(m_waiting.value() > 0); };
    followApprovals();
    connect(&m_waiting, &WaitingCount::changed, m_tray.get(), followApprovals);
    connect(&m_waiting, &WaitingCount::changed, m_tray.get(), &Tray::NewIcon);
    connect(&Stage::instance(), &Stage::changed, m_tray.get(), &Tray::NewIcon);
}

} // namespace cere::ui
