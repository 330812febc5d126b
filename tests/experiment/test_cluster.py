"""An experiment on a real two-node Ray cluster, which listens on loopback alone."""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from servers import Server
from stories import command

from townsfolk.experiment.results import read_results

STUDY = """\
for: 1h
seeds: 2
conditions:
  - quiet
  - name: told
    interventions: {at: 20m, whisper: The zeppelin has landed., to: Bram}
measures:
  - spread: the zeppelin
  - survey: [{question: "Do you like tea?", choices: [yes, no]}]
"""


@pytest.fixture
def cluster(monkeypatch):
    # Despite its name, this keeps every part of Ray on loopback.
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_health_check_initial_delay_ms", "0")
    monkeypatch.setenv("RAY_health_check_period_ms", "500")
    # Ray's workers otherwise yield to every other test, and can starve.
    monkeypatch.setenv("RAY_worker_niceness", "0")
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        from ray.cluster_utils import Cluster

        # Even with no dashboard and no statistics, this process would probe cloud metadata hosts.
        monkeypatch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        nodes = Cluster(shutdown_at_exit=True, enable_token_auth=False)
        try:
            nodes.add_node(
                node_ip_address="127.0.0.1",
                num_cpus=0,
                include_dashboard=False,
                no_monitor=True,
                include_log_monitor=False,
            )
            yield nodes
        finally:
            nodes.shutdown()


@pytest.mark.cluster
def test_ray_gives_the_local_results_though_a_worker_is_killed(study, conduct, cluster, tmp_path):
    path, models = study(STUDY), {"embedder": "dummy"}
    with Server() as server:
        local = conduct(path, "openai:m", base_url=server.url(), **models)
    worker = cluster.add_node(node_ip_address="127.0.0.1", num_cpus=2)
    midway, killed = threading.Event(), threading.Event()

    def hold_midway(asked):
        if "zeppelin" in asked.question:
            midway.set()
            killed.wait(120)

    with Server(hold_midway) as server, ThreadPoolExecutor(1) as thread:
        flags = "--model", "openai:m", "--base-url", server.url(), "--embedder", "dummy"
        line = "experiment", path, "--ray", cluster.address, *flags
        running = thread.submit(command, *line, timeout=600)
        running.add_done_callback(lambda _: midway.set())
        midway.wait()
        cluster.remove_node(worker, allow_graceful=False)
        killed.set()
        # From this thread, since a node dies with the thread that started it.
        cluster.add_node(node_ip_address="127.0.0.1", num_cpus=2)
        done = running.result()
    assert done.returncode == 0 and "Its worker was lost" in done.stderr, done.stderr
    assert done.stderr.count("shared beginning of 'quiet' and 'told', seed 1: done") == 1
    assert replace(read_results(tmp_path / "study-results"), bill=local.bill) == local


@pytest.mark.cluster
def test_a_node_that_joins_is_given_work_before_any_task_ends(study, cluster, tmp_path):
    path = study("for: 10m\nseeds: 2\nconditions: [quiet]\nmeasures: [{spread: the zeppelin}]")
    cluster.add_node(node_ip_address="127.0.0.1", num_cpus=1)
    under_way, released = threading.Event(), threading.Event()

    def runs_begun():
        return len(list((tmp_path / "study-results/worlds").glob("*.db")))

    def hold_every_run(_):
        if runs_begun():
            under_way.set()
            released.wait(120)

    with Server(hold_every_run) as server, ThreadPoolExecutor(1) as thread:
        flags = "--model", "openai:m", "--base-url", server.url(), "--embedder", "dummy"
        line = "experiment", path, "--ray", cluster.address, *flags
        running = thread.submit(command, *line, timeout=600)
        running.add_done_callback(lambda _: under_way.set())
        under_way.wait()
        before = runs_begun()
        cluster.add_node(node_ip_address="127.0.0.1", num_cpus=1)
        give_up = time.monotonic() + 60
        while (after := runs_begun()) == before and time.monotonic() < give_up:
            time.sleep(0.1)
        released.set()
        done = running.result()
    assert (done.returncode, before, after) == (0, 1, 2), done.stderr
