#include "ui/deskpage/deskmount.h"

#include "base/text.h"
#include "ui/deskpage/deskview.h"
#include "ui/deskpage/scripteditor.h"
#include "ui/pill/pill.h"

namespace cere::ui {
namespace {

/// Makes the page's view model when it is first wanted, and knows the scripts for the palette meanwhile.
class DeskMount : public QObject {
public:
    DeskMount(Extensions& extensions, BrokerLink& link, std::function<QString()> openConversation)
        : QObject(&extensions),
          m_extensions(extensions),
          m_link(link),
          m_openConversation(std::move(openConversation)) {
        const auto keep = [this](const Result<QList<protocol::Script>>& scripts) {
            m_scripts = scripts.value_or(m_scripts);
        };
        link.client().on(protocol::scriptsChanged, this, keep);
        connect(&link, &BrokerLink::synchronised, this,
                [this, keep] { m_link.client().call(protocol::listScripts, {}, this, keep); });
    }

    DeskView* view() {
        if (m_view != nullptr)
            return m_view;
        m_view = new DeskView{m_link, this};
        auto* capture = m_view->capture();
        connect(capture, &CaptureView::attachRequested, this,
                [this, capture] { capture->attachTo(m_openConversation()); });
        connect(capture, &CaptureView::attached, this,
                [this] { emit m_extensions.pageRequested(u"chat"_s); });
        connect(m_view, &DeskView::manageScriptsRequested, this,
                [this] { emit m_extensions.settingRequested(u"Saved scripts"_s); });
        return m_view;
    }

    QList<PaletteEntry> paletteEntries() {
        const auto group = [this](const QString& filter, const QString& title, const QString& icon,
                                  const QString& keywords) {
            return PaletteEntry{.id = u"desktop:"_s + filter,
                                .title = title,
                                .subtitle = DeskView::tr("Desktop"),
                                .icon = icon,
                                .keywords = keywords,
                                .run = [this, filter] { show(filter); }};
        };
        QList entries{
            group(u"applications"_s, DeskView::tr("Launch an application"), u"grid"_s,
                  DeskView::tr("start program")),
            group(u"windows"_s, DeskView::tr("Windows and workspaces"), u"window"_s,
                  DeskView::tr("focus move")),
            group(u"sound"_s, DeskView::tr("Media and volume"), u"speaker"_s,
                  DeskView::tr("music play pause mute")),
            group(u"timers"_s, DeskView::tr("Start a timer"), u"clock"_s, DeskView::tr("countdown reminder")),
            group(u"files"_s, DeskView::tr("Capture the screen"), u"capture"_s,
                  DeskView::tr("screenshot satty open file"))};
        for (const auto& script : std::as_const(m_scripts)) {
            const auto name = script.definition.name.value;
            entries.append({.id = u"script:"_s + name,
                            .title = DeskView::tr("Run %1").arg(name),
                            .subtitle = DeskView::tr("Saved script"),
                            .icon = u"terminal"_s,
                            .run = [this, name] {
                                show(u"scripts"_s);
                                view()->scripts()->run(name);
                            }});
        }
        return entries;
    }

private:
    void show(const QString& filter) {
        view()->setQuery({});
        view()->setFilter(filter);
        emit m_extensions.pageRequested(u"desktop"_s);
    }

    Extensions& m_extensions;
    BrokerLink& m_link;
    std::function<QString()> m_openConversation;
    QList<protocol::Script> m_scripts;
    DeskView* m_view = nullptr;
};

/// Shows timers that have rung, one at a time, until each is dismissed.
class TimerNotice : public QObject {
public:
    TimerNotice(BrokerLink& link, Surfaces& surfaces, QObject* parent)
        : QObject(parent),
          m_pill(
              surfaces, 1,
              [this, &link] { link.client().call(protocol::cancelTimer, {.timer = {m_rung.value(0).id}}); },
              this) {
        link.client().on(protocol::timerUnannounced, this, [this](const protocol::Timer& timer) {
            m_rung.append(timer);
            show();
        });
        link.client().on(protocol::timersChanged, this, [this](const QList<protocol::Timer>& all) {
            m_rung.removeIf([&](const auto& rung) {
                return std::ranges::count(all, rung.id, &protocol::Timer::id) == 0;
            });
            show();
        });
    }

private:
    void show() {
        const auto label = text::elided(m_rung.value(0).label, 60);
        m_pill.setText(m_rung.isEmpty()  ? QString{}
                       : label.isEmpty() ? DeskView::tr("Time is up")
                                         : DeskView::tr("Time is up · %1").arg(label));
    }

    QList<protocol::Timer> m_rung;
    Pill m_pill;
};

} // namespace

void mountDesk(Extensions& extensions, BrokerLink& link, Surfaces& surfaces,
               std::function<QString()> openConversation) {
    auto* mount = new DeskMount{extensions, link, std::move(openConversation)};
    new TimerNotice{link, surfaces, mount};
    extensions.addPage({.id = u"desktop"_s,
                        .title = DeskView::tr("Desktop"),
                        .icon = u"monitor"_s,
                        .part = {u"Cere/Desk/DeskPage"_s, [mount](QObject*) { return mount->view(); }}});
    extensions.addPaletteSource([mount] { return mount->paletteEntries(); });
    extensions.addSettingsCard({.category = u"Saved scripts"_s,
                                .section = u"Your scripts"_s,
                                .label = DeskView::tr("Saved scripts"),
                                .keywords = DeskView::tr("program executable command arguments"),
                                .part = {u"Cere/Desk/ScriptSettings"_s,
                                         [&link](QObject* owner) { return new ScriptEditor{link, owner}; }}});
}

} // namespace cere::ui
