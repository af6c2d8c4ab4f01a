#include "broker/web/page/node.h"

namespace cere::page {

bool Node::has(const char* attribute) const {
    return isElement() && gumbo_get_attribute(&m_node->v.element.attributes, attribute) != nullptr;
}

QString Node::operator[](const char* attribute) const {
    const auto* found = isElement() ? gumbo_get_attribute(&m_node->v.element.attributes, attribute) : nullptr;
    return found == nullptr ? QString{} : QString::fromUtf8(found->value);
}

bool Node::hasClass(QLatin1StringView name) const {
    const auto classes = (*this)["class"];
    return classes.contains(name) && classes.simplified().split(u' ').contains(name);
}

QList<Node> Node::children() const {
    QList<Node> nodes;
    if (isElement()) {
        for (const void* child :
             std::span{m_node->v.element.children.data, m_node->v.element.children.length})
            nodes.emplace_back(static_cast<const GumboNode*>(child));
    }
    return nodes;
}

QList<Node> Node::all(const Test& passes) const {
    QList<Node> found;
    for (const auto& child : children()) {
        if (passes(child))
            found.append(child);
        else
            found.append(child.all(passes));
    }
    return found;
}

QString Node::ownText() const {
    const bool isText =
        m_node != nullptr && (m_node->type == GUMBO_NODE_TEXT || m_node->type == GUMBO_NODE_WHITESPACE);
    return isText ? QString::fromUtf8(m_node->v.text.text) : QString{};
}

QString Node::line() const {
    QString text;
    for (const auto& leaf : all([](const Node& node) { return !node.isElement(); }))
        text += leaf.ownText();
    return text.simplified();
}

Node::Test byTag(GumboTag tag) {
    return [tag](const Node& node) { return node.tag() == tag; };
}

Node::Test byClass(QLatin1StringView name) {
    return [name](const Node& node) { return node.hasClass(name); };
}

} // namespace cere::page
