#include "ui/deskpage/scriptsview.h"

#include "base/text.h"

namespace cere::ui {

ScriptsView::ScriptsView(BrokerLink& link) : CardView(link, tr("saved scripts run")) {
    client().on(protocol::scriptsChanged, this, storeIn(m_scripts));
}

void ScriptsView::refresh() {
    client().call(protocol::listScripts, {}, this, storeIn(m_scripts));
}

void ScriptsView::publish() {
    QList<RowModel::Row> rows;
    for (const auto& script : std::as_const(m_scripts)) {
        const auto& name = script.definition.name.value;
        if (const auto command = text::revealHidden(protocol::commandLine(script.definition));
            keeps(name, command))
            rows.append({name, command.simplified(), m_running.contains(name)});
    }
    m_rows.assign(rows);
}

Task<> ScriptsView::runToEnd(QString name) {
    const QPointer self{this};
    m_running.append(name);
    m_output.clear();
    setError({});
    update();
    const auto ran = co_await client().callPatiently(protocol::runScript, {.name = {name}});
    if (!self)
        co_return;
    m_running.removeOne(name);
    const auto shown = [](const QString& output) {
        return text::abridged(text::withoutControls(output.trimmed()), 1500);
    };
    if (ran)
        m_output = text::isBlank(ran->output) ? tr("“%1” succeeded.").arg(name) : shown(ran->output);
    else
        setError(shown(ran.error().message));
    update();
}

void ScriptsView::stop(const QString& name) {
    client().call(protocol::stopScript, {.name = {name}});
}

} // namespace cere::ui
