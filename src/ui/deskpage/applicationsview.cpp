#include "ui/deskpage/applicationsview.h"

#include "ui/link/matching.h"

namespace cere::ui {
namespace {

using protocol::Application;

constexpr qsizetype leadingCount = 8;

QByteArrayList applicationRoles() {
    return {"applicationId", "name", "comment", "iconSource"};
}

RowModel::Row rowOf(const Application& application) {
    return {application.id, application.name, application.comment, application.icon};
}

} // namespace

int ApplicationModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_applications.size());
}

QVariant ApplicationModel::data(const QModelIndex& index, int role) const {
    return rowOf(m_applications.value(index.row())).value(role - Qt::UserRole);
}

QHash<int, QByteArray> ApplicationModel::roleNames() const {
    QHash<int, QByteArray> names;
    for (int role = Qt::UserRole; const auto& name : applicationRoles())
        names.insert(role++, name);
    return names;
}

void ApplicationModel::assign(const QList<Application>& applications) {
    if (std::ranges::equal(applications, m_applications, {}, &Application::id, &Application::id))
        return;
    beginResetModel();
    m_applications = applications;
    endResetModel();
    emit countChanged();
}

ApplicationsView::ApplicationsView(BrokerLink& link)
    : CardView(link, tr("applications")), m_leading(applicationRoles(), this) {
    m_matches.setParent(this);
}

void ApplicationsView::refresh() {
    client().call(protocol::listApplications, {}, this, storeIn(m_all));
}

void ApplicationsView::publish() {
    const auto score = [this](const Application& each) {
        return matchScore(query(), each.name, u"%1 %2 %3"_s.arg(each.keywords, each.comment, each.id));
    };
    m_matches.assign(query().isEmpty() ? m_all : bestMatches(m_all, score));
    QList<RowModel::Row> rows;
    std::ranges::transform(m_matches.all().mid(0, leadingCount), std::back_inserter(rows), rowOf);
    m_leading.assign(rows);
}

void ApplicationsView::launch(const QString& id) {
    client().call(protocol::launchApplication, {.application = {id}}, this, reportFailure());
}

void ApplicationsView::launchBestMatch() {
    if (!query().isEmpty() && hasRows())
        launch(m_matches.all().first().id);
}

} // namespace cere::ui
