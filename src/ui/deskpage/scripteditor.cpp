#include "ui/deskpage/scripteditor.h"

#include "base/text.h"
#include "protocol/timers.h"

namespace cere::ui {

ScriptEditor::ScriptEditor(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    const auto fetch = [this] {
        m_link.client().call(protocol::listScripts, {}, this,
                             [this](const auto& scripts) { show(scripts.value_or(m_scripts)); });
    };
    connect(&link, &BrokerLink::synchronised, this, fetch);
    link.client().on(protocol::scriptsChanged, this, std::bind_front(&ScriptEditor::show, this));
    fetch();
}

void ScriptEditor::show(const QList<protocol::Script>& scripts) {
    m_scripts = scripts;
    QList<RowModel::Row> rows;
    for (const auto& [definition, reviewed] : scripts)
        rows.append({definition.name.value,
                     text::revealHidden(protocol::commandLine(definition)).simplified(), reviewed});
    m_scriptRows.assign(rows);
}

void ScriptEditor::edit(const QString& name) {
    const auto found =
        std::ranges::find(m_scripts, name, [](const auto& script) { return script.definition.name.value; });
    const auto definition = found == m_scripts.end() ? protocol::ScriptDefinition{} : found->definition;
    m_replaces = m_name = definition.name.value;
    m_program = definition.program.value;
    m_folder = definition.folder.value_or(QString{});
    m_limit = definition.seconds ? protocol::clockText(definition.seconds->value) : QString{};
    m_arguments.clear();
    for (const auto& argument : definition.arguments)
        m_arguments.append({++m_lastKey, argument});
    m_argumentRows.assign(m_arguments);
    m_error.clear();
    m_editing = true;
    emit changed();
}

void ScriptEditor::addArgument() {
    m_arguments.append({++m_lastKey, QString{}});
    m_argumentRows.assign(m_arguments);
}

void ScriptEditor::setArgument(int index, const QString& text) {
    m_arguments[index].last() = text;
    m_argumentRows.assign(m_arguments);
}

void ScriptEditor::removeArgument(int index) {
    m_arguments.removeAt(index);
    m_argumentRows.erase(index);
}

void ScriptEditor::save() {
    if (text::isBlank(m_name) || text::isBlank(m_program)) {
        conclude(tr("A script needs a name and a program."));
        return;
    }
    protocol::ScriptDefinition definition{.name = {m_name}, .program = {m_program}, .folder = m_folder};
    for (const auto& row : std::as_const(m_arguments))
        definition.arguments.append(row.last().toString());
    if (!text::isBlank(m_limit)) {
        const auto seconds = protocol::parseDuration(m_limit);
        if (!seconds || *seconds > 3600) {
            conclude(seconds ? tr("A script may run for an hour at most.") : seconds.error().message);
            return;
        }
        definition.seconds = {*seconds};
    }
    m_link.client().call(protocol::saveScript, {.definition = definition, .replaces = m_replaces}, this,
                         [this](const auto& saved) { conclude(saved ? QString{} : saved.error().message); });
}

void ScriptEditor::cancel() {
    conclude({});
}

void ScriptEditor::remove(const QString& name) {
    m_link.client().call(protocol::removeScript, {.name = {name}}, this, [this](const auto& removed) {
        conclude(removed ? QString{} : removed.error().message);
    });
}

void ScriptEditor::conclude(const QString& error) {
    m_error = error;
    m_editing = m_editing && !error.isEmpty();
    emit changed();
}

} // namespace cere::ui
