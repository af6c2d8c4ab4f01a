#include "ui/desktop.h"

#include "ui/companion/portrait.h"
#include "ui/controls/theme.h"
#include "ui/reactions.h"
#include "ui/surfaces/placement.h"

namespace cere::ui {
namespace {

constexpr QSize panelSize{440, 660};
/// Long enough for her first frames to reach the screen.
constexpr auto preloadDelay = 250ms;

protocol::Area areaOf(const QRect& area) {
    return {.x = area.x(), .y = area.y(), .width = area.width(), .height = area.height()};
}

bool isOpen(const QWindow* window) {
    return window != nullptr && window->isVisible() && !window->windowStates().testFlag(Qt::WindowMinimized);
}

} // namespace

Desktop::Desktop(Surfaces& surfaces, ViewModels& models)
    : m_surfaces(surfaces),
      m_models(models),
      m_pet(surfaces, m_windowState.position(), m_windowState.manner()) {
    connect(&m_pet, &Pet::clicked, this, [this] { std::ignore = togglePanel(); });
    connect(&m_pet, &Pet::menuRequested, this, &Desktop::showMenu);
    connect(&m_pet, &Pet::repositioned, this, [this](const QPoint& position) {
        m_windowState.setPosition(position);
        if (isOpen(m_panel.get()))
            placePanel();
    });
    connect(&m_pet, &Pet::painted, this, &Desktop::finishStarting, Qt::SingleShotConnection);

    connect(&models.navigation, &Navigation::workspaceRequested, this,
            [this] { std::ignore = showWorkspace({}); });
    connect(&models.navigation, &Navigation::conversationRequested, this,
            [this](const QString& conversation) { std::ignore = showPanel(conversation); });
    connect(&models.navigation, &Navigation::hidePetRequested, this, &Desktop::hidePet);
    connect(&models.navigation, &Navigation::quitRequested, this, [this] { quitEverything(); });
    connect(&models.settings, &SettingStore::changed, this, &Desktop::applySettings);
    connectReactions(m_pet, models);

    connect(&models.approvals, &ApprovalStore::changed, this, &Desktop::updateBubbleSoon);
    connect(&models.notice, &TurnNotice::changed, this, &Desktop::updateBubbleSoon);
    connect(&m_pet, &Pet::placeChanged, this, &Desktop::updateBubbleSoon);

    connect(&models.link, &BrokerLink::synchronised, this, &Desktop::reopenConversation,
            Qt::SingleShotConnection);
    m_pet.show();
}

/// Whatever can wait for her first frame does.
void Desktop::finishStarting() {
    QTimer::singleShot(0, &m_models.link, &BrokerLink::start);
    QTimer::singleShot(preloadDelay, this, [this] { std::ignore = loadPanel(); });
}

void Desktop::reopenConversation() {
    auto& chat = m_models.chat;
    if (chat.conversationId().isEmpty() && chat.draft()->text().isEmpty())
        chat.open(m_windowState.conversation());
    connect(&chat, &ChatSession::changed, this,
            [this, &chat] { m_windowState.setConversation(chat.conversationId()); });
}

void Desktop::applySettings() {
    const auto& options = m_models.petOptions;
    m_pet.setManner(
        {.size = options.size(), .quiet = options.isQuiet(), .reducedMotion = options.hasReducedMotion()});
    m_windowState.setManner(m_pet.manner());
    updatePresence();
}

void Desktop::showPet() {
    m_pet.show();
    m_models.link.start();
}

void Desktop::hidePet() {
    closeFloatingWindows();
    m_pet.hide();
}

void Desktop::closeFloatingWindows() {
    for (auto* window : {m_panel.get(), m_menu.get()}) {
        if (window != nullptr)
            window->hide();
    }
}

Result<void> Desktop::loadPanel() {
    if (m_panel)
        return {};
    auto loaded = m_loader.load(u"Panel"_s, m_models.windowProperties());
    if (!loaded) {
        qWarning().noquote() << loaded.error().message;
        return fail(loaded.error());
    }
    m_panel = std::move(*loaded);
    m_surfaces.adopt(*m_panel, Surfaces::Role::Panel);
    connect(m_panel.get(), &QWindow::visibilityChanged, this, &Desktop::updatePresence);
    placePanel();
    return {};
}

void Desktop::placePanel() {
    m_panelArea = placement::beside(m_pet.area(), panelSize, placement::screenFor(m_pet.area()));
    m_surfaces.place(*m_panel, m_panelArea);
    m_panel->setMask(placement::rounded({{}, m_panelArea.size()}, Theme::instance().radiusPanel));
}

Result<void> Desktop::togglePanel() {
    if (isOpen(m_panel.get())) {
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
    if (const auto loaded = loadPanel(); !loaded)
        return loaded;
    m_models.navigation.showChat();
    if (!conversation.isEmpty())
        m_models.chat.open(conversation);
    placePanel();
    m_panel->show();
    m_panel->requestActivate();
    return {};
}

Result<void> Desktop::showWorkspace(const protocol::ShowParams& params) {
    closeFloatingWindows();
    m_models.link.start();
    if (!m_workspace) {
        auto loaded = m_loader.load(u"Workspace"_s, m_models.windowProperties());
        if (!loaded)
            return fail(loaded.error());
        m_workspace = std::move(*loaded);
        auto& puppet = Puppet::shown();
        const auto face = puppet.rig().portrait(u"neutral"_s);
        m_workspace->setIcon(QPixmap::fromImage(puppet.portrait(face, 128, Theme::instance().outline)));
        connect(m_workspace.get(), &QWindow::visibilityChanged, this, &Desktop::updatePresence);
        // A minimised window's card was not on screen, however long it has waited.
        connect(m_workspace.get(), &QWindow::windowStateChanged, &m_models.prompt, &ApprovalPrompt::disarm);
        // A closed workspace gives its memory back.
        connect(m_workspace.get(), &QWindow::visibleChanged, this, [this](bool visible) {
            if (!visible && m_workspace)
                m_workspace.release()->deleteLater();
        });
    }
    if (params.conversation)
        m_models.chat.open(*params.conversation);
    m_workspace->setWindowStates(m_workspace->windowStates() & ~Qt::WindowMinimized);
    m_workspace->setVisible(true);
    m_workspace->requestActivate();
    return {};
}

void Desktop::showMenu() {
    const bool wasOpen = isOpen(m_menu.get());
    closeFloatingWindows();
    if (!m_menu) {
        m_menu = m_loader
                     .load(u"PetMenu"_s, {{u"navigation"_s, QVariant::fromValue(&m_models.navigation)},
                                          {u"options"_s, QVariant::fromValue(&m_models.petOptions)}})
                     .value_or(nullptr);
        if (!m_menu)
            return;
        m_surfaces.adopt(*m_menu, Surfaces::Role::Popup);
        m_menu->setMask(placement::rounded({{}, m_menu->size()}, Theme::instance().radiusCard));
        connect(m_menu.get(), &QWindow::visibilityChanged, this, &Desktop::updatePresence);
    }
    const auto head = m_pet.head();
    m_surfaces.place(*m_menu, placement::beside(head, m_menu->size(), placement::screenFor(head)));
    m_menu->setVisible(!wasOpen);
}

/// She lives in the header of an open window, and speaks in a bubble when there is none.
void Desktop::updatePresence() {
    for (const auto* window : {m_panel.get(), m_workspace.get()}) {
        if (auto* portrait = window ? window->findChild<Portrait*>() : nullptr)
            portrait->setLively(isOpen(window) && m_pet.manner().isLively());
    }
    updateBubbleSoon();
}

void Desktop::updateBubbleSoon() {
    QMetaObject::invokeMethod(this, &Desktop::updateBubble, Qt::QueuedConnection);
}

void Desktop::updateBubble() {
    const bool mayTalk = m_pet.isShown() && !isOpen(m_panel.get()) && !isOpen(m_workspace.get());
    if (!mayTalk || m_pet.manner().quiet)
        m_models.notice.dismiss();
    const bool hasNews = m_models.prompt.waiting() > 0 || !m_models.notice.conversationId().isEmpty();
    if (mayTalk && hasNews && !m_pet.isCarried() && !isOpen(m_menu.get()))
        m_bubble.showBeside(m_pet.head());
    else
        m_bubble.close();
}

protocol::InterfaceStatus Desktop::status() const {
    const auto ifShown = [](bool shown, const QRect& area) {
        return shown ? std::optional{areaOf(area)} : std::nullopt;
    };
    const auto bubble = m_bubble.area();
    return {.pid = QCoreApplication::applicationPid(),
            .surfaces = m_surfaces.name(),
            .connected = m_models.link.client().isConnected(),
            .responding = m_models.link.isResponding(),
            .acting = json::nameOf(m_pet.cue()),
            .pet = ifShown(m_pet.isShown(), m_pet.area()),
            .panel = ifShown(m_panel && m_panel->isExposed(), m_panelArea),
            .workspace =
                m_workspace ? ifShown(m_workspace->isExposed(), m_workspace->geometry()) : std::nullopt,
            .bubble = ifShown(bubble.has_value(), bubble.value_or(QRect{}))};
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
