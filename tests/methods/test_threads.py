"""The process-wide limit on BLAS threads."""

from threadpoolctl import threadpool_info, threadpool_limits

from outlierlab.core.threads import single_thread, workers


def get_blas_thread_counts():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_limit_is_restored_when_callers_overlap():
    with single_thread():  # loads the libraries
        pass
    with threadpool_limits(2):
        expected = get_blas_thread_counts()
        first, second = workers(0), single_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)  # the order in which two threads can finish
        assert get_blas_thread_counts() <= {1}
        second.__exit__(None, None, None)
        assert get_blas_thread_counts() == expected
