import shutil

import pytest

from tests.workflow.projects import Project, create_minimal_project


@pytest.fixture(scope="session")
def finished_template(tmp_path_factory):
    template = create_minimal_project(tmp_path_factory.mktemp("template"))
    template.run()
    assert template.read("tables/value.md") == "120"
    return template.path


@pytest.fixture
def project(finished_template, tmp_path):
    """The minimal project after a successful run, moved to a path with special characters."""
    return Project(shutil.copytree(finished_template, tmp_path / "my project é"), "site-packages")
