#include "ui/desktop.h"

#include "protocol/companionsettings.h"
#include "ui/companion/demeanour.h"

namespace cere::ui {
namespace {

/// Long enough for her first frames to reach the screen.
constexpr auto preloadDelay = 250ms;

std::optional<protocol::Area> areaOf(const std::optional<QRect>& area) {
    if (!area)
        return std::nullopt;
    return protocol::Area{.x = area->x(), .y = area->y(), .width = area->width(), .height = area->height()};
}

} // namespace

Desktop::Desktop(Surfaces& surfaces, ViewModels& models) : m_surfaces(surfaces), m_models(models) {
    connect(&m_pet, &Pet::clicked, this, [this] { std::ignore = togglePanel(); });
    connect(&m_pet, &Pet::menuRequested, this, &Desktop::toggleMenu);
    connect(&m_pet, &Pet::painted, this, &Desktop::finishStarting, Qt::SingleShotConnection);

    connect(&models.navigation, &Navigation::workspaceRequested, this,
            [this] { std::ignore = showWorkspace({}); });
    connect(&models.navigation, &Navigation::conversationRequested, this,
            [this](const QString& conversation) { std::ignore = showPanel(conversation); });
    connect(&models.navigation, &Navigation::hidePetRequested, this, &Desktop::hidePet);
    connect(&models.navigation, &Navigation::quitRequested, this, [this] { quitEverything(); });
    connect(&models.settings, &SettingStore::changed, this, &Desktop::applySettings);
    connect(&models.petOptions, &PetOptions::homeRequested, this, [this](bool onNextMonitor) {
        m_menu.close();
        m_pet.goHome(onNextMonitor ? m_pet.nextScreen() : nullptr);
    });
    models.petOptions.setCanRoam(surfaces.givesPointer());

    connect(&models.approvals, &ApprovalStore::changed, this, &Desktop::arrangeSoon);
    connect(&models.notice, &TurnNotice::changed, this, &Desktop::arrangeSoon);
    connect(&m_pet, &Pet::placeChanged, this, &Desktop::arrangeSoon);
    connect(&m_panel, &PanelWindow::petClicked, &m_pet, &Pet::clicked, Qt::QueuedConnection);
    connect(&m_panel, &PanelWindow::openChanged, this, &Desktop::arrangeSoon);
    connect(&m_workspace, &WorkspaceWindow::openChanged, this, &Desktop::arrangeSoon);
    connect(&m_menu, &MenuWindow::openChanged, this, &Desktop::arrangeSoon);
    connect(
        &m_compositorWatch, &CompositorWatch::lost, this,
        [&models](const QString& compositor) {
            models.notice.warn(
                tr("%1 cannot be reached").arg(compositor),
                tr("Chat still works. Roaming and the placing of windows do not, until you restart Cere."));
        },
        Qt::SingleShotConnection);

    connect(&models.link, &BrokerLink::synchronised, this, &Desktop::reopenConversation,
            Qt::SingleShotConnection);
    Demeanour::instance().setLively(m_pet.manner().isLively());
    m_pet.show();
}

/// Whatever can wait for her first frame does.
void Desktop::finishStarting() {
    QTimer::singleShot(0, &m_models.link, &BrokerLink::start);
    QTimer::singleShot(preloadDelay, this, [this] {
        std::ignore = m_panel.load();
        if (const auto problem = Catalog::inUse().problem(); !problem.isEmpty())
            m_models.notice.warn(tr("Her clips are damaged"), problem);
    });
}

void Desktop::reopenConversation() {
    auto& chat = m_models.chat;
    if (chat.conversationId().isEmpty() && chat.draft()->text().isEmpty())
        chat.load(m_windowState.conversation());
    connect(&chat, &ChatSession::changed, this,
            [this, &chat] { m_windowState.setConversation(chat.conversationId()); });
}

void Desktop::applySettings() {
    const bool wasOnTop = m_pet.manner().onTop;
    m_windowState.copySettings(m_models.settings);
    m_pet.setManner(m_windowState.manner());
    Demeanour::instance().setLively(m_pet.manner().isLively());
    if (m_pet.manner().onTop != wasOnTop) {
        m_bubble.close();
        m_panel.reload();
    }
    arrangeSoon();
}

void Desktop::showPet() {
    m_dismissed = false;
    m_pet.show();
    m_models.link.start();
}

void Desktop::hidePet() {
    closeFloatingWindows();
    m_dismissed = true;
    m_pet.hide();
}

void Desktop::closeFloatingWindows() {
    m_panel.close();
    m_menu.close();
}

Result<void> Desktop::togglePanel() {
    if (m_panel.isOpen()) {
        closeFloatingWindows();
        return {};
    }
    // An unfinished draft keeps its conversation open; the approval's card shows there too.
    const bool drafting = !m_models.chat.draft()->text().isEmpty();
    return showPanel(drafting ? QString{} : m_models.prompt.conversationId());
}

/// With no `conversation`, the open one stays.
Result<void> Desktop::showPanel(const QString& conversation) {
    closeFloatingWindows();
    showPet();
    m_models.navigation.showChat();
    if (!conversation.isEmpty())
        m_models.chat.open(conversation);
    return m_panel.openBeside(m_pet.area());
}

Result<void> Desktop::showWorkspace(const protocol::ShowParams& params) {
    closeFloatingWindows();
    m_models.link.start();
    if (params.conversation)
        m_models.chat.open(*params.conversation);
    return m_workspace.open();
}

void Desktop::toggleMenu() {
    const bool wasOpen = m_menu.isOpen();
    closeFloatingWindows();
    if (!wasOpen)
        m_menu.openBeside(m_pet.head());
}

void Desktop::arrangeSoon() {
    QMetaObject::invokeMethod(this, &Desktop::arrange, Qt::QueuedConnection);
}

/// Her panel keeps beside her, and she speaks in a bubble while no window is open.
void Desktop::arrange() {
    const bool isNeeded = m_models.prompt.waiting() > 0 || m_panel.isOpen() || m_menu.isOpen();
    if (m_dismissed || (m_models.settings.get(settings::petShy) && !isNeeded)) {
        if (m_pet.isShown())
            m_pet.hide();
    } else if (!m_pet.isShown()) {
        m_pet.show();
    }
    const bool hasWindow = m_panel.isOpen() || m_workspace.isOpen();
    const bool mayTalk = m_pet.isShown() && !hasWindow;
    if (!mayTalk || m_pet.manner().quiet)
        m_models.notice.forgetTurns();
    const bool talks = mayTalk && (m_models.prompt.waiting() > 0 || m_models.notice.hasNews());
    if (talks && m_pet.isStanding() && !m_menu.isOpen())
        m_bubble.showBeside(m_pet.head());
    else
        m_bubble.close();
    if (m_pet.isStanding())
        m_panel.moveBeside(m_pet.area());

    m_pet.setAccompanied(hasWindow || talks || m_menu.isOpen());
    m_pet.setAttention(m_panel.isOpen() ? std::optional{m_panel.middle()} : std::nullopt);
    m_compositorWatch.setActive(m_pet.isShown() && m_pet.manner().isLively());
}

protocol::InterfaceStatus Desktop::status() const {
    return {.pid = QCoreApplication::applicationPid(),
            .surfaces = m_surfaces.name(),
            .connected = m_models.link.isSynchronised(),
            .responding = m_models.link.isResponding(),
            .acting = json::nameOf(m_pet.motion().shown()),
            .clip = m_pet.motion().clipName(),
            .face = Demeanour::instance().face(),
            .pet = areaOf(m_pet.isShown() ? std::optional{m_pet.area()} : std::nullopt),
            .panel = areaOf(m_panel.area()),
            .workspace = areaOf(m_workspace.area()),
            .bubble = areaOf(m_bubble.area())};
}

void Desktop::quit() {
    m_models.chat.draft()->save();
    QTimer::singleShot(0, this, [] { QCoreApplication::exit(); });
}

Task<> Desktop::quitEverything() {
    hidePet();
    m_models.chat.draft()->save();
    co_await m_models.link.client().call(protocol::quitBroker);
    quit();
}

} // namespace cere::ui
