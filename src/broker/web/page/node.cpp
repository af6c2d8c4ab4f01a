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

QList<Node> Node::all(const Test& passes) const {
    QList<Node> found;
    collect(passes, found);
    return found;
}

void Node::collect(const Test& passes, QList<Node>& found) const {
    for (const auto child : children()) {
        if (passes(child))
            found.append(child);
        else
            child.collect(passes, found);
    }
}

Node Node::first(const Test& passes) const {
    for (const auto child : children()) {
        if (const auto found = passes(child) ? child : child.first(passes))
            return found;
    }
    return {};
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
