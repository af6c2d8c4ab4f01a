#include "ui/memory/memorymount.h"

#include "base/text.h"
#include "protocol/citations.h"
#include "protocol/memorysettings.h"
#include "ui/chat/chatsession.h"
#include "ui/memory/latestevidence.h"
#include "ui/memory/memoryview.h"

namespace cere::ui {
namespace {

void hideCitations(Extensions& extensions, const SettingStore& settings) {
    const auto shown = [&settings] { return settings.get(settings::memoryShowsCitations); };
    extensions.setReplyFilter(
        [shown](const QString& reply) { return shown() ? reply : citations::hidden(reply); });
    QObject::connect(&settings, &SettingStore::changed, &extensions,
                     [&extensions, shown, was = shown()]() mutable {
                         if (std::exchange(was, shown()) != shown())
                             emit extensions.replyFilterChanged();
                     });
}

/// Shows the Memory page, and then does something there.
using Opener = std::function<void(const std::function<void(MemoryView&)>&)>;

Task<QList<PaletteEntry>> decisionEntries(rpc::Client* client, bool isOn, QString project, Opener open) {
    if (!isOn)
        co_return {};
    using namespace protocol;
    const auto graph = co_await client->call(memoryGraph, {.project = project});
    QList<PaletteEntry> entries;
    for (const auto& fact : graph.value_or(MemoryGraph{}).facts) {
        if (fact.status != FactStatus::Accepted ||
            (fact.predicate != Predicate::Decided && fact.predicate != Predicate::Requires))
            continue;
        const auto show = [project, value = fact.value](MemoryView& view) {
            view.setProject(project);
            view.setTab(u"graph"_s);
            view.board()->setProperty("about", value);
        };
        entries.append({.id = "fact:"_L1 + fact.id,
                        .title = text::elided(fact.text.simplified(), 200),
                        .subtitle = QObject::tr("Decision"),
                        .icon = u"layers"_s,
                        .run = [open, show] { open(show); }});
    }
    co_return entries;
}

} // namespace

void mountMemory(Extensions& extensions, BrokerLink& link, const SettingStore& settings,
                 const ChatSession& chat) {
    hideCitations(extensions, settings);

    // The page's view exists only while the page is shown.
    const auto latest = std::make_shared<QPointer<MemoryView>>();
    const auto pending = std::make_shared<std::function<void(MemoryView&)>>();
    const auto open = [&extensions, latest, pending](const std::function<void(MemoryView&)>& then) {
        *pending = then;
        emit extensions.pageRequested(u"memory"_s);
        if (*latest && *pending)
            std::exchange(*pending, {})(**latest);
    };
    const auto makeView = [&extensions, &link, &settings, &chat, latest, pending](QObject* owner) {
        auto* view = new MemoryView{link, settings, chat.conversation().project, &extensions};
        // A list's cards are deleted later than their page, and what they are bound to must outlast them.
        QObject::connect(owner, &QObject::destroyed, view, &QObject::deleteLater, Qt::QueuedConnection);
        QObject::connect(view, &MemoryView::settingsRequested, &extensions, [&extensions] {
            emit extensions.settingRequested(QLatin1StringView{settings::memoryEmbedder.spec.key});
        });
        *latest = view;
        if (*pending)
            std::exchange(*pending, {})(*view);
        return view;
    };
    extensions.addPage({.id = u"memory"_s,
                        .title = QObject::tr("Memory"),
                        .icon = u"layers"_s,
                        .part = {u"Cere/Memory/MemoryPage"_s, makeView}});
    extensions.addSettingsCard(
        {.category = QLatin1StringView{settings::memoryEnabled.spec.category},
         .section = QLatin1StringView{settings::memoryEnabled.spec.section},
         .label = QObject::tr("Manage project memory"),
         .keywords = QObject::tr("notes facts forget graph inspector"),
         .part = {u"Cere/Memory/MemoryShortcut"_s, [&extensions](QObject*) { return &extensions; }}});

    const auto isOn = [&settings] { return settings.get(settings::memoryEnabled); };
    extensions.addPaletteSource([open, isOn] {
        const auto entry = [&](const QString& tab, const QString& title) {
            return PaletteEntry{.id = u"memory:"_s + tab,
                                .title = title,
                                .subtitle = QObject::tr("Memory"),
                                .icon = u"layers"_s,
                                .run = [open, tab] { open([tab](MemoryView& view) { view.setTab(tab); }); }};
        };
        return isOn() ? QList{entry(u"review"_s, QObject::tr("Memory review")),
                              entry(u"graph"_s, QObject::tr("Memory inspector"))}
                      : QList<PaletteEntry>{};
    });
    extensions.addLatePaletteSource([&link, &chat, open, isOn] {
        return decisionEntries(&link.client(), isOn(), chat.conversation().project, open);
    });
    extensions.addContextCard({u"Cere/Memory/LatestEvidenceCard"_s, [&](QObject* owner) {
                                   return new LatestEvidence{link, settings, chat, owner};
                               }});
    const auto addAction = [&](const QString& label, const QString& icon, QList<protocol::Role> roles,
                               void (MemoryView::*act)(const protocol::ReplyRef&)) {
        extensions.addMessageAction(
            {.label = label,
             .icon = icon,
             .appliesTo =
                 [isOn, roles](const protocol::Message& message) {
                     return isOn() && roles.contains(message.role) && !protocol::isBusy(message.state);
                 },
             .run =
                 [open, &chat, act](const protocol::Message& message, const QString&) {
                     open([project = chat.conversation().project, act, message](MemoryView& view) {
                         view.setProject(project);
                         (view.*act)({.conversation = message.conversation, .message = message.id});
                     });
                 }});
    };
    addAction(QObject::tr("Propose for memory"), u"layers"_s,
              {protocol::Role::User, protocol::Role::Assistant}, &MemoryView::propose);
    addAction(QObject::tr("Why was this recalled?"), u"info"_s, {protocol::Role::Assistant},
              &MemoryView::explain);
}

} // namespace cere::ui
